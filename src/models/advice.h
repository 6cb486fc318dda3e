// What a user can do about a fault: another release, or a flag.

#ifndef HLOFUZZ_MODELS_ADVICE_H_
#define HLOFUZZ_MODELS_ADVICE_H_

#include "models/judge.h"
#include "runner/results.h"

namespace hlofuzz::models {

// Tries the fault on the subject, and adds its release to a list of the
// verdict.
void TryOnRelease(const Fault& fault, const Subject& subject,
                  absl::Time deadline, ProgramVerdict& verdict);

// An entry for XLA_FLAGS with which the whole program is judged right, or else
// an empty text.
std::string FindWorkaround(const Invocation& whole, const Fault& fault,
                           const std::string& stage, const FrontEnd& front_end,
                           absl::Time deadline,
                           const Runner::Progress& progress);

}  // namespace hlofuzz::models

#endif  // HLOFUZZ_MODELS_ADVICE_H_
