// What --xla-overlay adds before and after a command.

#ifndef HLOFUZZ_CLI_OVERLAID_H_
#define HLOFUZZ_CLI_OVERLAID_H_

#include <string>
#include <vector>

#include "cli/command.h"

namespace hlofuzz {

// In the program as released, builds the one with the overlay and becomes it,
// with the same `arguments`. In that one, sets the command up for it.
absl::Status EnterOverlay(Command& command, std::vector<std::string> arguments);

// Finds out which of the new findings the release has too.
void CompareWithRelease(Command& command);

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_OVERLAID_H_
