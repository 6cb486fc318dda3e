// How the commands take a user's own modules.

#ifndef HLOFUZZ_CLI_USER_MODULES_H_
#define HLOFUZZ_CLI_USER_MODULES_H_

#include <string>
#include <vector>

#include "cli/command.h"

namespace hlofuzz {

// Reads a file's modules and fits them to the subject that judges validity.
absl::StatusOr<std::vector<Module>> AdmitModules(const Command& command,
                                                 absl::string_view content,
                                                 InputResult& input);

// For the properties that take modules, with no deadline.
Plan PlanOnModule(const Command& command, const Module& module,
                  const std::string& path);

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_USER_MODULES_H_
