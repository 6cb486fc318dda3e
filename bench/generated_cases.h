// Whole checks of generated cases, for the components that have no simpler unit
// of work.

#ifndef HLOFUZZ_BENCH_GENERATED_CASES_H_
#define HLOFUZZ_BENCH_GENERATED_CASES_H_

#include <vector>

#include "bench/evaluation.h"

namespace hlofuzz::bench {

std::vector<EvaluationWorkload> GeneratedCaseWorkloads(
    const std::vector<const Subject*>& subjects);

}  // namespace hlofuzz::bench

#endif  // HLOFUZZ_BENCH_GENERATED_CASES_H_
