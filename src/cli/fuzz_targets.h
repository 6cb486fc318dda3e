// Which targets `fuzz` and `corpus` work on.

#ifndef HLOFUZZ_CLI_FUZZ_TARGETS_H_
#define HLOFUZZ_CLI_FUZZ_TARGETS_H_

#include "cli/command.h"

namespace hlofuzz {

// As Command::SelectFuzzTargets. It also sets up the subjects of those targets,
// and deselects the external ones that have none.
absl::StatusOr<std::vector<Target>> SetUpFuzzTargets(
    Command& command, const std::vector<std::string>& globs);

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_FUZZ_TARGETS_H_
