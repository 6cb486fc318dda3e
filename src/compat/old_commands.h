// Released functions of the command line.

#ifndef HLOFUZZ_COMPAT_OLD_COMMANDS_H_
#define HLOFUZZ_COMPAT_OLD_COMMANDS_H_

#include "cli/component_options.h"
#include "cli/user_input.h"

namespace hlofuzz {

inline constexpr auto& WarnOfIdlePasses = AddComponentWarnings;

inline absl::Status SelectPasses(Command& command) {
  command.properties.clear();
  return ApplyComponentOptions(command);
}

inline absl::StatusOr<std::vector<Module>> AdmitModules(
    const Command& command, absl::string_view content, InputResult& input) {
  HLOFUZZ_ASSIGN_OR_RETURN(const auto read,
                           ReadUserModules(command, content, input));
  std::vector<Module> modules;
  for (const UserModule& module : read) modules.push_back(module.ForAll());
  return modules;
}

}  // namespace hlofuzz

#endif  // HLOFUZZ_COMPAT_OLD_COMMANDS_H_
