// Judges a whole model, however deep: piece by piece, from the values that the
// subject has really computed. docs/your-program.md explains it.

#ifndef HLOFUZZ_MODELS_JUDGE_H_
#define HLOFUZZ_MODELS_JUDGE_H_

#include "models/faults.h"

namespace hlofuzz::models {

struct Judgement {
  std::optional<Fault> fault;
  // Not empty if something seems wrong that no part of the program shows alone.
  std::string doubt;
  // Of those that compute something, and have run.
  int64_t instructions = 0;
  int64_t judged_instructions = 0;
  // The share of the results' elements that was compared.
  double judged = 0;
  // The main reason why an instruction wasn't judged.
  std::string reason;

  // A few instructions are enough to be wrong, but not to be right.
  bool IsRight() const {
    return !fault && doubt.empty() && 2 * judged_instructions >= instructions;
  }
};

// An error says why the program cannot be run.
absl::StatusOr<Judgement> Judge(Runner& runner, const Invocation& invocation);

}  // namespace hlofuzz::models

#endif  // HLOFUZZ_MODELS_JUDGE_H_
