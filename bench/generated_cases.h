// Whole checks of generated cases, for the components that have no simpler unit
// of work.

#ifndef HLOFUZZ_BENCH_GENERATED_CASES_H_
#define HLOFUZZ_BENCH_GENERATED_CASES_H_

#include <vector>

#include "bench/evaluation.h"
#include "runner/process/sandbox.h"

namespace hlofuzz::bench {

Case CaseOfRound(const Property& property, int round);
// Some cases abort the subject, so another process picks those that pass.
std::vector<int> PassingRounds(Sandbox& sandbox, const Target& target,
                               int count);

std::vector<EvaluationWorkload> GeneratedCaseWorkloads(
    const std::vector<const Subject*>& subjects);

}  // namespace hlofuzz::bench

#endif  // HLOFUZZ_BENCH_GENERATED_CASES_H_
