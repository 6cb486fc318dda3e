#ifndef HLOFUZZ_SUBJECT_XLA_EVALUATOR_H_
#define HLOFUZZ_SUBJECT_XLA_EVALUATOR_H_

#include "absl/status/statusor.h"
#include "hlo/evaluation.h"
#include "xla/hlo/ir/hlo_module.h"

namespace hlofuzz {

// See Program::Evaluate.
absl::StatusOr<Evaluation> EvaluateWithXla(const xla::HloModule& module,
                                           absl::Span<const Array> arguments,
                                           int64_t most_work,
                                           const Watcher& watcher);

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_XLA_EVALUATOR_H_
