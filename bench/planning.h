// Memory planning on one long program, and the check of its plan.

#ifndef HLOFUZZ_BENCH_PLANNING_H_
#define HLOFUZZ_BENCH_PLANNING_H_

#include <vector>

#include "bench/evaluation.h"

namespace hlofuzz::bench {

std::vector<EvaluationWorkload> PlanningWorkloads(
    const std::vector<const Subject*>& subjects);

}  // namespace hlofuzz::bench

#endif  // HLOFUZZ_BENCH_PLANNING_H_
