// Every placement of domains in a small graph.

#ifndef HLOFUZZ_GENERATORS_DOMAINS_SMALL_CASES_H_
#define HLOFUZZ_GENERATORS_DOMAINS_SMALL_CASES_H_

#include "generators/graphs/small_cases.h"

namespace hlofuzz {

// Any of the instructions with one operand become domains, with one of two
// shardings on each side. Each domain takes a turn as the root.
std::vector<Case> EveryPlacementOfDomains(const Module& graph);

// With one sharding, and each wrapped instruction as that of remove-exits.
std::vector<Case> EveryExitOfDomains(const Module& graph);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_DOMAINS_SMALL_CASES_H_
