// The flags that components define.

#ifndef HLOFUZZ_CLI_COMPONENT_OPTIONS_H_
#define HLOFUZZ_CLI_COMPONENT_OPTIONS_H_

#include "cli/command.h"

namespace hlofuzz {

// Lets each component change the command's subjects and properties.
absl::Status ApplyComponentOptions(Command& command);

// Of the components that the user has asked for.
void AddComponentWarnings(Command& command);

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_COMPONENT_OPTIONS_H_
