// Every small graph, and every case of a kind on one.

#ifndef HLOFUZZ_GENERATORS_GRAPHS_SMALL_CASES_H_
#define HLOFUZZ_GENERATORS_GRAPHS_SMALL_CASES_H_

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

// Those that apply: a changed operand or control edge, and else also a new
// instruction with any operands, a removal or a new root.
std::vector<Step> EveryEdit(const Module& graph, bool only_rewiring);
std::vector<Case> OneCaseEach(const Module& graph,
                              const std::vector<Step>& steps);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_GRAPHS_SMALL_CASES_H_
