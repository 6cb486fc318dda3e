// A subject's way to run a program.

#ifndef HLOFUZZ_SUBJECT_EVALUATOR_H_
#define HLOFUZZ_SUBJECT_EVALUATOR_H_

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/evaluation.h"
#include "hlo/module.h"

namespace hlofuzz {

class Executable {
 public:
  virtual ~Executable() = default;
  // The arguments and the results are arrays, with tuples flattened. It gives a
  // Skip for what the subject says that it lacks. `watcher` may be null, and a
  // subject needn't call it.
  virtual absl::StatusOr<std::vector<Array>> Run(
      absl::Span<const Array> arguments, const Watcher& watcher) const = 0;
};

class Evaluator {
 public:
  virtual ~Evaluator() = default;
  // An error if the subject refuses the module.
  virtual absl::StatusOr<std::unique_ptr<Executable>> Load(
      const Module& module) const = 0;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_EVALUATOR_H_
