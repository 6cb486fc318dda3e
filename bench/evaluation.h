// The reference interpreter beside the subjects that run programs.

#ifndef HLOFUZZ_BENCH_EVALUATION_H_
#define HLOFUZZ_BENCH_EVALUATION_H_

#include <functional>

#include "subject/subject.h"

namespace hlofuzz::bench {

struct EvaluationWorkload {
  // Such as "evaluate/reference/dot".
  std::string name;
  int size;
  // Gives what is timed. An error is a wrong answer.
  std::function<absl::StatusOr<std::function<void()>>()> set_up;
};

std::vector<EvaluationWorkload> EvaluationWorkloads(
    const std::vector<const Subject*>& subjects);

}  // namespace hlofuzz::bench

#endif  // HLOFUZZ_BENCH_EVALUATION_H_
