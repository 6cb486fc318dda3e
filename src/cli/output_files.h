// The files that a command writes: none replaces an input or another, and none
// is left from an earlier run.

#ifndef HLOFUZZ_CLI_OUTPUT_FILES_H_
#define HLOFUZZ_CLI_OUTPUT_FILES_H_

#include <filesystem>

#include "cli/command.h"

namespace hlofuzz {

struct OutputFile {
  const char* flag;
  std::string path;
};

// Those that the common flags name.
std::vector<OutputFile> OutputFilesOf(const Command& command);

// Refuses one that is an input, holds a program or is named twice.
absl::Status CheckOutputFiles(const Command& command,
                              std::vector<OutputFile> outputs);

// Makes the reports of an earlier run say that this one hasn't finished, and
// why. Results in --out are kept, with ".previous" after their name.
void MarkUnfinished(const Command& command, const std::string& why);

// What the shards of one run have in common.
std::string SelectionOf(const Flags& flags);

// Where `reduce` writes: --out, if that names a file, or else a file in it.
absl::StatusOr<std::string> PathOfReduced(const std::filesystem::path& out,
                                          const std::filesystem::path& input,
                                          const std::string& extension);

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_OUTPUT_FILES_H_
