// Shrinks a program that one release handles worse than another.

#ifndef HLOFUZZ_TIMING_RELEASES_SLOWDOWN_H_
#define HLOFUZZ_TIMING_RELEASES_SLOWDOWN_H_

#include "absl/functional/function_ref.h"
#include "timing/releases/rounds.h"

namespace hlofuzz::timing {

struct Slowdown {
  // Such as "run time".
  std::string figure;
  // Such as "1.2 ms -> 3.4 ms (+183.3%)".
  std::string change;
  models::Program program;
  // As from Rounds::Explain.
  std::string parts = {};
};

// Finds the worst regression of the program between the plan's two sides, and
// makes the program smaller for as long as that one stays. An error says why
// there is none. `on_smaller` gets each result on the way, the program itself
// first.
absl::StatusOr<Slowdown> ReduceSlowdown(
    const RoundsPlan& plan, const models::Invocation& invocation,
    absl::Time deadline, absl::FunctionRef<void(const Slowdown&)> on_smaller);

}  // namespace hlofuzz::timing

#endif  // HLOFUZZ_TIMING_RELEASES_SLOWDOWN_H_
