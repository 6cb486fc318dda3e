#ifndef HLOFUZZ_RUNNER_FUZZING_FUZZERS_H_
#define HLOFUZZ_RUNNER_FUZZING_FUZZERS_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runner/process/sandbox.h"

namespace hlofuzz {

// The programs that were built with libFuzzer and the sanitizers.
class Fuzzers {
 public:
  // With no folder, they are this build's own, and are built on demand.
  Fuzzers(std::string folder, std::string known_folder)
      : given_folder_(std::move(folder)),
        known_folder_(std::move(known_folder)) {}

  // They are in `folder` once this build's own are built, and then `build` has
  // run.
  Fuzzers(std::string folder, std::string known_folder,
          std::function<absl::Status()> build)
      : given_folder_(std::move(folder)),
        known_folder_(std::move(known_folder)),
        build_more_(std::move(build)) {}

  // If so, Prepare is quick unless their sources have changed.
  bool WereBuilt() const;
  bool WasBuilt(const Target& target) const { return CommandOf(target).ok(); }
  // Comes before the rest. Only the first call does anything.
  absl::Status Prepare();
  // The same, and then what only that target needs.
  absl::Status PrepareFor(const Target& target);

  // Of this checkout, with no overlay. It serves any target.
  static std::string ReleasedProgram();

  // The program, --known and any other flag of ours that it needs.
  absl::StatusOr<std::vector<std::string>> CommandOf(
      const Target& target) const;
  // Runs any target's cases under the sanitizers. `target` names a program.
  std::unique_ptr<Sandbox> NewSandbox(const Target& target,
                                      Limits limits) const;

 private:
  std::string Folder() const;
  absl::Status Build() const;
  static absl::Status BuildOwn(const std::string& program);

  std::string given_folder_;
  std::string known_folder_;
  std::function<absl::Status()> build_more_;
  std::optional<absl::Status> prepared_;
  std::map<std::string, absl::Status> other_programs_;
};

// What a target's subject needs comes as variables, since libFuzzer passes its
// flags on through a shell.
std::vector<std::string> InEnvironmentOf(const Target& target,
                                         std::vector<std::string> command);

// Whether this is libFuzzer's name for the input that ended a process.
bool IsWrittenByLibFuzzer(absl::string_view file_name);

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_FUZZING_FUZZERS_H_
