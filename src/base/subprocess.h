#ifndef HLOFUZZ_BASE_SUBPROCESS_H_
#define HLOFUZZ_BASE_SUBPROCESS_H_

#include <sys/types.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace hlofuzz {

// A child process. It and its children end with this object, and it ends with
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
  // hlofuzz can read.
  absl::Status StartAsFilter(const std::vector<std::string>& command,
                             std::array<int, 3> streams);
  // A copy of this process, which runs `body` and exits. A negative stream is
  // /dev/null. It is free of this process's limit on memory, and in a process
  // group of its own, so that it gets only the signals that are meant for it.
  absl::Status Fork(std::array<int, 3> streams, absl::FunctionRef<void()> body);

  bool running() const { return pid_ > 0; }
  pid_t pid() const { return pid_; }

  // Once it has ended: whether it succeeded.
  std::optional<bool> Poll();
  // Gives Cancelled if the user interrupts.
  absl::StatusOr<bool> Wait();
  // Also ends it at the deadline, and gives DeadlineExceeded.
  absl::StatusOr<bool> WaitUntil(absl::Time deadline);
  void Kill();
  // Once it has ended by itself. As in a shell, 128 is added to a signal.
  int exit_status() const;
  int wait_status() const { return wait_status_; }

 private:
  absl::Status Spawn(const std::vector<std::string>& command,
                     std::array<int, 3> streams,
                     const std::string& folder = ".");

  absl::Status StartWatchdog();
  void EndGroup();

  int wait_status_ = 0;
  pid_t watchdog_ = -1;
  pid_t pid_ = -1;
};

// Replaces this process by the program, or exits.
[[noreturn]] void Exec(const std::vector<std::string>& command);
// The same, for a program that goes by another name.
[[noreturn]] void Exec(const std::string& program,
                       const std::vector<std::string>& command);

// What a user gave as a command, for the shell. A program's path needs no
// quotes, so it gets them here.
std::string ShellCommand(const std::string& given);

// Runs a program, and gives what it printed on both streams. If it fails, an
// InvalidArgument error has the end of that.
absl::StatusOr<std::string> OutputOf(const std::vector<std::string>& command);

// Such as "SIGSEGV".
std::string NameOfSignal(int signal);
// That, or such as "exit(1)".
std::string DescribeWaitStatus(int wait_status);

}  // namespace hlofuzz

#endif  // HLOFUZZ_BASE_SUBPROCESS_H_
