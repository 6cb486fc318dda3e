#ifndef HLOFUZZ_CLI_EXPORT_H_
#define HLOFUZZ_CLI_EXPORT_H_

#include "cli/command.h"

namespace hlofuzz {

// Writes the findings into --out, in the format of --export.
absl::Status ExportFindings(Command& command);

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_EXPORT_H_
