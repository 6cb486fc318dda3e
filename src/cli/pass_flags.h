#ifndef HLOFUZZ_CLI_PASS_FLAGS_H_
#define HLOFUZZ_CLI_PASS_FLAGS_H_

#include "cli/command.h"

namespace hlofuzz {

// Applies --passes and --pass-command to the command's properties.
absl::Status SelectPasses(Command& command);

// Of a pass that changed none of its programs, and of values that went
// unchecked.
void WarnOfIdlePasses(Command& command);

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_PASS_FLAGS_H_
