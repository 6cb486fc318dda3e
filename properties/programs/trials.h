// Compares values on each of a case's sets of arguments.

#ifndef HLOFUZZ_PROPERTIES_PROGRAMS_TRIALS_H_
#define HLOFUZZ_PROPERTIES_PROGRAMS_TRIALS_H_

#include "absl/functional/function_ref.h"
#include "properties/programs/arguments.h"
#include "properties/programs/comparison.h"

namespace hlofuzz {

struct Trials {
  // Gives a Skip where nothing could be compared, and adds the steps it took.
  using Compare =
      absl::FunctionRef<Outcome(absl::Span<const Array>, double& steps)>;

  // Stops at a failure, or when `steps` passes those that a case may take.
  Trials(const Module& module, const ArgumentSets& sets, Compare compare,
         double& steps);

  bool has_compared = false;
  // Why not.
  std::string reason = kNoArguments;
  Verdict verdict;
  // Those that showed the failure.
  std::vector<Array> arguments;
  Counters counters;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PROGRAMS_TRIALS_H_
