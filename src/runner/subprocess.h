#ifndef HLOFUZZ_RUNNER_SUBPROCESS_H_
#define HLOFUZZ_RUNNER_SUBPROCESS_H_

#include <sys/types.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace hlofuzz {

// Another program. It and its children end with this object, and it ends with
// this process, however that ends.
class Subprocess {
 public:
  Subprocess() = default;
  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;
  ~Subprocess() { Kill(); }

  // Its output replaces the file `log`, or with none goes to standard error.
  // It runs in `folder`.
  absl::Status Start(const std::vector<std::string>& command,
                     const std::string& log = "",
                     const std::string& folder = ".");
  // With this process's own standard output and error.
  absl::Status StartInForeground(const std::vector<std::string>& command);
  // With these as its standard input, output and error. It may print as much as
  // hlofuzz can read, and is free of a worker's limit on memory.
  absl::Status StartAsFilter(const std::vector<std::string>& command,
                             std::array<int, 3> streams);
  bool running() const { return pid_ > 0; }

  // Once it has ended: whether it succeeded.
  std::optional<bool> Poll();
  // Gives Cancelled if the user interrupts.
  absl::StatusOr<bool> Wait();
  // Also ends it at the deadline, and gives DeadlineExceeded.
  absl::StatusOr<bool> WaitUntil(absl::Time deadline);
  void Kill();
  // Once it has ended by itself. As in a shell, 128 is added to a signal.
  int exit_status() const { return exit_status_; }

 private:
  absl::Status Fork(const std::vector<std::string>& command, int output,
                    int errors, const std::string& folder, int input = -1);

  int exit_status_ = 0;
  pid_t pid_ = -1;
};

// Runs a program, and gives what it printed on both streams. If it fails, an
// InvalidArgument error has the end of that.
absl::StatusOr<std::string> OutputOf(const std::vector<std::string>& command);

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_SUBPROCESS_H_
