// Every small graph, and every case of a kind on one.

#ifndef HLOFUZZ_GENERATORS_SMALL_CASES_H_
#define HLOFUZZ_GENERATORS_SMALL_CASES_H_

#include <cstdint>
#include <vector>

#include "hlo/step.h"

namespace hlofuzz {

// Each instruction has, from each earlier one, no edge, an operand edge, a
// control edge or both. The last one is the root.
int64_t SmallGraphCount(int instructions);
Module SmallGraph(int instructions, int64_t number);

std::vector<Case> AsItIs(const Module& graph);

// Each change of one operand or control edge.
std::vector<Case> EveryRewiring(const Module& graph);

// Valid or not.
std::vector<Case> EveryOrder(const Module& graph);
// An edit is also a new instruction with any operands, a removal or a new root.
std::vector<Case> EveryOrderOrEdit(const Module& graph);
std::vector<Case> EveryEditOfEveryValidOrder(const Module& graph);

// Any of the instructions with one operand become domains, with one of two
// shardings on each side. Each domain takes a turn as the root.
std::vector<Case> EveryPlacementOfDomains(const Module& graph);
// With one sharding, and each wrapped instruction as that of remove-exits.
std::vector<Case> EveryExitOfDomains(const Module& graph);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_SMALL_CASES_H_
