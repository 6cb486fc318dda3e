#include "runner/subprocess.h"

#include <fcntl.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <utility>

#include "absl/time/clock.h"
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
  const pid_t parent = getpid();
  pid_ = fork();
  if (pid_ == 0) {
    setpgid(0, 0);
    FollowParent(parent);
    std::signal(SIGPIPE, SIG_DFL);
    // Abseil seeds its tables with addresses, which would make every run of a
    // fuzzer take other branches.
    personality(ADDR_NO_RANDOMIZE);
    const rlimit no_core = {};
    setrlimit(RLIMIT_CORE, &no_core);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    if (chdir(folder.c_str()) != 0) _exit(127);
    Become(command);
  }
  const int error = errno;
  close(output);
  if (pid_ < 0) {
    return absl::InternalError(
        absl::StrCat("cannot start ", command[0], ": ", std::strerror(error)));
  }
  // Whichever of the two comes first, Kill finds the group.
  setpgid(pid_, pid_);
  return absl::OkStatus();
}

std::optional<bool> Subprocess::Poll() {
  int status = 0;
  if (waitpid(pid_, &status, WNOHANG) == 0) return std::nullopt;
  pid_ = -1;
  return status == 0;
}

absl::StatusOr<bool> Subprocess::Wait() {
  while (!Interrupted()) {
    if (const std::optional<bool> succeeded = Poll()) return *succeeded;
    absl::SleepFor(absl::Milliseconds(10));
  }
  Kill();
  return absl::CancelledError("interrupted");
}

void Subprocess::Kill() {
  if (!running()) return;
  kill(-pid_, SIGKILL);
  while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
  }
  pid_ = -1;
}

}  // namespace hlofuzz
