// Every schedule of a small graph.

#ifndef HLOFUZZ_GENERATORS_SCHEDULE_SMALL_CASES_H_
#define HLOFUZZ_GENERATORS_SCHEDULE_SMALL_CASES_H_

#include "generators/graphs/small_cases.h"

namespace hlofuzz {

// Valid or not.
std::vector<Case> EveryOrder(const Module& graph);

std::vector<Case> EveryOrderOrEdit(const Module& graph);

std::vector<Case> EveryEditOfEveryValidOrder(const Module& graph);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_SCHEDULE_SMALL_CASES_H_
