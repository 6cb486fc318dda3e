#ifndef HLOFUZZ_RUNNER_PROCESS_SCRIPT_H_
#define HLOFUZZ_RUNNER_PROCESS_SCRIPT_H_

#include <regex.h>

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "base/folders.h"

namespace hlofuzz {

// A user's command, as the test of whether a file shows a failure. It does if
// the command ends as it did on the original, and prints the pattern.
class Script {
 public:
  struct Options {
    // For the shell. The file's path is added as its last word.
    std::string command;
    // An extended regular expression, as for grep -E. Empty for any output.
    std::string pattern;
    // By default, a generous multiple of what the original takes.
    std::optional<absl::Duration> timeout;
    absl::Time deadline;
  };

  // Runs the command on the original. It is an error if that doesn't fail.
  static absl::StatusOr<Script> Start(Options options,
                                      const std::string& file_name,
                                      absl::string_view original);

  absl::StatusOr<bool> Fails(const std::string& file_name,
                             absl::string_view content);

  // How it ended on the original, such as "exit status 1".
  const std::string& ending() const { return ending_; }
  int64_t runs() const { return runs_; }

 private:
  Script(Options options, ScratchFolder scratch)
      : options_(std::move(options)), scratch_(std::move(scratch)) {}

  // Gives the ending, and leaves the output in `output_`.
  absl::StatusOr<std::string> Run(const std::string& file_name,
                                  absl::string_view content);
  bool PrintedPattern() const;

  Options options_;
  ScratchFolder scratch_;
  std::shared_ptr<regex_t> pattern_;
  std::string ending_;
  std::string output_;
  int64_t runs_ = 0;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_PROCESS_SCRIPT_H_
