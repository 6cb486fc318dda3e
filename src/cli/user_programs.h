// How the commands take a user's programs: StableHLO, dumps and arguments.

#ifndef HLOFUZZ_CLI_USER_PROGRAMS_H_
#define HLOFUZZ_CLI_USER_PROGRAMS_H_

#include <filesystem>

#include "cli/user_input.h"
#include "hlo/dump/names.h"
#include "models/examination.h"

namespace hlofuzz {

// Text or bytecode. The MLIR that a dump has for each kernel is none.
bool IsStableHlo(absl::string_view content);
// An error if it has a StableHLO program that cannot be read as it stands.
absl::Status CheckHoldsNoStableHlo(absl::string_view content,
                                   const std::string& path);
absl::StatusOr<Module> ConvertStableHlo(Command& command,
                                        absl::string_view content,
                                        const std::string& path);

// As opposed to a dump's other files.
bool MayBeProgram(const std::string& path);
// As DumpName::Of. Newer dumps also have each program's StableHLO, in a folder
// of its name.
std::optional<DumpName> CompilationOf(const std::filesystem::path& path);

bool IsNpzFile(const std::string& path);

struct GivenArguments {
  // For each array of the parameters, or for none.
  std::vector<std::optional<PackedArray>> arrays;
  // Their file.
  std::string source;
};

// From the first of these that has any: --args or an .npz file among the paths,
// the file itself, an .npz file of its name, and a snapshot in its dump.
absl::StatusOr<GivenArguments> ArgumentsOf(Command& command,
                                           const UserModule& module,
                                           absl::string_view content,
                                           const std::string& path);

// A Skip if it is none that can be run.
absl::StatusOr<models::UserProgram> ProgramOf(Command& command,
                                              const UserModule& module,
                                              absl::string_view content,
                                              const std::string& path);

// A model is judged only as it is. Any other module is a test case, which also
// gets other flags, layouts and extreme arguments.
bool IsModel(const Command& command, const UserModule& module,
             const std::string& path);

// The selected ones that can give it a verdict.
std::vector<const Subject*> JudgesOf(const Command& command,
                                     const Module& module);

// The file that has the program, if the folder is the dump of just one.
absl::StatusOr<std::string> OnlyProgramIn(const std::string& folder);

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_USER_PROGRAMS_H_
