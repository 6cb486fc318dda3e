// The groups of flags that several commands have.

#ifndef HLOFUZZ_CLI_SHARED_FLAGS_H_
#define HLOFUZZ_CLI_SHARED_FLAGS_H_

#include <CLI/CLI.hpp>

#include "cli/command.h"

namespace hlofuzz {

inline constexpr int kMostJobs = 256;

void AddCorpusFlag(CLI::App& app, Flags& flags);
void AddSelectionFlags(CLI::App& app, Flags& flags);
// Every command that runs cases takes them all, so that one CI script fits. One
// with no help has no effect there.
void AddRunningFlags(CLI::App& app, Command& command, const char* time_help,
                     const char* cases_help);
void AddVerbosityFlags(CLI::App& app, Terminal& terminal);
void AddArgumentsFlag(CLI::App& app, Flags& flags);
void AddExportFlag(CLI::App& app, Flags& flags);
void AddReportFlags(CLI::App& app, Flags& flags);
void AddStrictFlag(CLI::App& app, Flags& flags);
// For the commands that look for new findings.
void AddSearchFlags(CLI::App& app, Command& command);
// For the commands that can drive jaxlib.
void AddJaxlibFlags(CLI::App& app, Flags& flags);
void AddFuzzersFlag(CLI::App& app, Flags& flags);

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_SHARED_FLAGS_H_
