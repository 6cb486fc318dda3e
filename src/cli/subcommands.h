// The commands that run cases or report on them, with their flags and help.

#ifndef HLOFUZZ_CLI_SUBCOMMANDS_H_
#define HLOFUZZ_CLI_SUBCOMMANDS_H_

#include <CLI/CLI.hpp>

#include "cli/command.h"

namespace hlofuzz {

// What to do for each subcommand.
struct Actions {
  // `Command::Finish` reports on these.
  std::vector<std::pair<CLI::App*, absl::Status (*)(Command&)>> with_results;
  std::vector<std::pair<CLI::App*, absl::StatusOr<ExitStatus> (*)(Command&)>>
      with_own_report;
};

Actions AddSubcommands(CLI::App& app, Command& command);

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_SUBCOMMANDS_H_
