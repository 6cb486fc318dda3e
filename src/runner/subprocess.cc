#include "runner/subprocess.h"

#include <fcntl.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <utility>

#include "absl/time/clock.h"
#include "base/files.h"
#include "base/folders.h"
#include "base/text.h"
#include "runner/interrupt.h"
#include "runner/worker.h"

namespace hlofuzz {

absl::Status Subprocess::Start(const std::vector<std::string>& command,
                               const std::string& log,
                               const std::string& folder) {
  const int output =
      log.empty()
          ? fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)
          : open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (output < 0) return Invalid(log, ": cannot write: ", std::strerror(errno));
  absl::Status started = Fork(command, output, output, folder);
  close(output);
  return started;
}

absl::Status Subprocess::StartInForeground(
    const std::vector<std::string>& command) {
  return Fork(command, STDOUT_FILENO, STDERR_FILENO, ".");
}

absl::Status Subprocess::StartAsFilter(const std::vector<std::string>& command,
                                       std::array<int, 3> streams) {
  return Fork(command, streams[1], streams[2], ".", streams[0]);
}

absl::Status Subprocess::Fork(const std::vector<std::string>& command,
                              int output, int errors, const std::string& folder,
                              int input) {
  const pid_t parent = getpid();
  pid_ = fork();
  if (pid_ == 0) {
    setpgid(0, 0);
    FollowParent(parent);
    // In a group of its own, it gets only the signals that are meant for it.
    for (int signal : {SIGINT, SIGPIPE, SIGTERM}) std::signal(signal, SIG_DFL);
    std::signal(SIGTTOU, SIG_IGN);
    dup2(input < 0 ? open("/dev/null", O_RDONLY) : input, STDIN_FILENO);
    if (input >= 0) {
      SetSoftLimit(RLIMIT_AS, RLIM_INFINITY);
      SetSoftLimit(RLIMIT_FSIZE, kMaxFileBytes);
    }
    // Abseil seeds its tables with addresses, which would make every run of a
    // fuzzer take other branches.
    personality(ADDR_NO_RANDOMIZE);
    SetSoftLimit(RLIMIT_CORE, 0);
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    if (chdir(folder.c_str()) != 0) _exit(127);
    Become(command);
  }

  if (pid_ < 0) {
    return absl::InternalError(
        absl::StrCat("cannot start ", command[0], ": ", std::strerror(errno)));
  }
  // Whichever of the two comes first, Kill finds the group.
  setpgid(pid_, pid_);
  return absl::OkStatus();
}

std::optional<bool> Subprocess::Poll() {
  int status = 0;
  if (waitpid(pid_, &status, WNOHANG) == 0) return std::nullopt;
  pid_ = -1;
  exit_status_ =
      WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return status == 0;
}

absl::StatusOr<bool> Subprocess::Wait() {
  return WaitUntil(absl::InfiniteFuture());
}

absl::StatusOr<bool> Subprocess::WaitUntil(absl::Time deadline) {
  const absl::Time start = absl::Now();
  while (!Interrupted() && absl::Now() < deadline) {
    if (const std::optional<bool> succeeded = Poll()) return *succeeded;
    // A reduction runs thousands of short commands.
    absl::SleepFor(std::clamp((absl::Now() - start) / 8,
                              absl::Microseconds(200), absl::Milliseconds(10)));
  }
  Kill();
  return Interrupted() ? absl::CancelledError("interrupted")
                       : absl::DeadlineExceededError("it took too long");
}

void Subprocess::Kill() {
  if (!running()) return;
  kill(-pid_, SIGKILL);
  while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
  }
  pid_ = -1;
}

absl::StatusOr<std::string> OutputOf(const std::vector<std::string>& command) {
  HLOFUZZ_ASSIGN_OR_RETURN(const ScratchFolder scratch,
                           ScratchFolder::Create());
  const std::string log = scratch.path() / "output";
  Subprocess program;
  HLOFUZZ_RETURN_IF_ERROR(program.Start(command, log));
  HLOFUZZ_ASSIGN_OR_RETURN(const bool succeeded, program.Wait());
  HLOFUZZ_ASSIGN_OR_RETURN(std::string output, ReadFile(log));
  if (succeeded) return output;
  return Invalid(command[0], ": ", EndOf(output));
}

}  // namespace hlofuzz
