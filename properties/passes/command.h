#ifndef HLOFUZZ_PROPERTIES_PASSES_COMMAND_H_
#define HLOFUZZ_PROPERTIES_PASSES_COMMAND_H_

#include <string>

#include "absl/time/time.h"
#include "subject/passes.h"

namespace hlofuzz {

// A shell command that reads HLO text and prints HLO text, as a pass. The pass
// gives Aborted if the command fails or outlasts the timeout. It is an error
// here if it does so on the simplest module, or prints none.
absl::StatusOr<TextPass> PassOfCommand(std::string command,
                                       absl::Duration timeout);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PASSES_COMMAND_H_
