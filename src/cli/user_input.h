// How the commands take a user's own modules.

#ifndef HLOFUZZ_CLI_USER_INPUT_H_
#define HLOFUZZ_CLI_USER_INPUT_H_

#include <string>
#include <vector>

#include "cli/command.h"

namespace hlofuzz {

// Shows progress, and keeps findings to itself.
class ProgressOnly : public Observer {
 public:
  explicit ProgressOnly(Observer& shown) : shown_(shown) {}
  void OnProgress(const Results& results, absl::string_view activity) override {
    shown_.OnProgress(results, activity);
  }
  void OnFinding(const Finding&) override {}

 private:
  Observer& shown_;
};

struct UserModule {
  Module as_read;
  // For each selected subject that has a verifier: the module as it takes it,
  // or why it doesn't.
  std::vector<std::pair<const Subject*, absl::StatusOr<Module>>> adapted = {};
  // From the file's "// arg:" lines.
  std::map<std::string, std::vector<Array>> arguments = {};

  // What the file holds, if it was converted from that.
  std::string stablehlo = {};

  // Where one module must do for all: the first that a subject has adapted.
  const Module& ForAll() const;
};

// Those that the paths name, with folders listed.
absl::StatusOr<std::vector<std::string>> UserFiles(const Command& command);

// It is an error if every subject that has a verifier refuses a module.
absl::StatusOr<std::vector<UserModule>> ReadUserModules(
    const Command& command, absl::string_view content, InputResult& input);

// The same for any file, with StableHLO converted.
absl::StatusOr<std::vector<UserModule>> ReadUserFile(Command& command,
                                                     absl::string_view content,
                                                     InputResult& input);

// For the properties that take modules, with no deadline.
Plan PlanOnModule(const Command& command, const Module& module,
                  const std::string& path);
// The same, where the targets of a subject that refuses it are skipped.
// Those of whole compilers may be left out.
Plan PlanOnUserModule(const Command& command, const UserModule& module,
                      const std::string& path, Results& results,
                      bool has_compilers = true);

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_USER_INPUT_H_
