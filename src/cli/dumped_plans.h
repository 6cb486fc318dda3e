// The memory plans that come with the optimized modules of a dump.

#ifndef HLOFUZZ_CLI_DUMPED_PLANS_H_
#define HLOFUZZ_CLI_DUMPED_PLANS_H_

#include <string>
#include <vector>

#include "cli/command.h"

namespace hlofuzz {

// Puts a plan's module in place of a plan that was named alone.
std::vector<std::string> WithModulesOfPlans(std::vector<std::string> files);

// Checks the module's plan, if the dump has one, and records the result. An
// InvalidArgument is about the plan's file.
absl::Status CheckDumpedPlan(Command& command, const Module& module,
                             const std::string& path,
                             absl::string_view content);

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_DUMPED_PLANS_H_
