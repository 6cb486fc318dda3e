#include "base/subprocess.h"

#include <fcntl.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <utility>

#include "absl/time/clock.h"
#include "base/files.h"
#include "base/folders.h"
#include "base/interrupt.h"
#include "base/limits.h"
#include "base/text.h"

namespace hlofuzz {

absl::Status Subprocess::Start(const std::vector<std::string>& command,
                               const std::string& log,
                               const std::string& folder) {
  const int output =
      log.empty()
          ? fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)
          : open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (output < 0) return Invalid(log, ": cannot write: ", std::strerror(errno));
  absl::Status started = Spawn(command, {-1, output, output}, folder);
  close(output);
  return started;
}

absl::Status Subprocess::StartInForeground(
    const std::vector<std::string>& command) {
  return Spawn(command, {-1, STDOUT_FILENO, STDERR_FILENO});
}

absl::Status Subprocess::StartAsFilter(const std::vector<std::string>& command,
                                       std::array<int, 3> streams) {
  return Spawn(command, streams);
}

absl::Status Subprocess::Spawn(const std::vector<std::string>& command,
                               std::array<int, 3> streams,
                               const std::string& folder) {
  const auto body = [&] {
    if (streams[0] >= 0) SetSoftLimit(RLIMIT_FSIZE, kMaxFileBytes);
    // Abseil seeds its tables with addresses, which would make every run of a
    // fuzzer take other branches.
    personality(ADDR_NO_RANDOMIZE);
    if (chdir(folder.c_str()) != 0) _exit(127);
    Exec(command);
  };
  HLOFUZZ_RETURN_IF_ERROR(At(command[0], Fork(streams, body)));
  return StartWatchdog();
}

// The kernel can signal a child when its parent dies, but not a grandchild. So
// this one joins the command's process group, and then ends all of it.
absl::Status Subprocess::StartWatchdog() {
  const pid_t parent = getpid();
  watchdog_ = fork();
  if (watchdog_ < 0) return SystemFault("start a process");
  if (watchdog_ > 0) {
    setpgid(watchdog_, pid_);
    return absl::OkStatus();
  }
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, nullptr);
  prctl(PR_SET_PDEATHSIG, SIGHUP);
  closefrom(0);
  for (int signal = 0; getppid() == parent;) sigwait(&all, &signal);
  kill(-pid_, SIGKILL);
  _exit(0);
}

void Subprocess::EndGroup() {
  // While the watchdog is in the group, no other process can get its number.
  if (watchdog_ > 0) {
    kill(-pid_, SIGKILL);
    kill(watchdog_, SIGKILL);
    while (waitpid(watchdog_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }
  pid_ = watchdog_ = -1;
}

absl::Status Subprocess::Fork(std::array<int, 3> streams,
                              absl::FunctionRef<void()> body) {
  const pid_t parent = getpid();
  // Or else a child that calls exit would print it again.
  std::fflush(nullptr);
  pid_ = fork();
  if (pid_ < 0) return SystemFault("start a process");
  // In both processes: whichever comes first, Kill finds the group.
  setpgid(pid_, pid_);
  if (pid_ > 0) return absl::OkStatus();

  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(0);
  for (int signal : {SIGALRM, SIGINT, SIGPIPE, SIGPROF, SIGTERM})
    std::signal(signal, SIG_DFL);
  std::signal(SIGTTOU, SIG_IGN);
  ReleaseLimits();
  SetSoftLimit(RLIMIT_CORE, 0);
  for (int stream = 0; stream < std::ssize(streams); ++stream)
    dup2(streams[stream] < 0 ? open("/dev/null", O_RDWR | O_CLOEXEC)
                             : streams[stream],
         stream);
  body();
  _exit(0);
}

int Subprocess::exit_status() const {
  return WIFEXITED(wait_status_) ? WEXITSTATUS(wait_status_)
                                 : 128 + WTERMSIG(wait_status_);
}

std::optional<bool> Subprocess::Poll() {
  if (waitpid(pid_, &wait_status_, WNOHANG) == 0) return std::nullopt;
  EndGroup();
  return wait_status_ == 0;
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
  while (waitpid(pid_, &wait_status_, 0) < 0 && errno == EINTR) {
  }
  EndGroup();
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

void Exec(const std::vector<std::string>& command) {
  Exec(command[0], command);
}

void Exec(const std::string& program, const std::vector<std::string>& command) {
  std::vector<char*> words;
  for (const std::string& word : command) {
    words.push_back(const_cast<char*>(word.c_str()));
  }
  words.push_back(nullptr);
  execvp(program.c_str(), words.data());
  std::perror(program.c_str());
  _exit(127);
}

std::string ShellCommand(const std::string& given) {
  return access(given.c_str(), X_OK) == 0 && !IsFolder(given)
             ? ShellQuote(std::filesystem::absolute(given).string())
             : given;
}

std::string NameOfSignal(int signal) {
  return absl::StrCat("SIG", sigabbrev_np(signal));
}

std::string DescribeWaitStatus(int wait_status) {
  return WIFSIGNALED(wait_status)
             ? NameOfSignal(WTERMSIG(wait_status))
             : absl::StrCat("exit(", WEXITSTATUS(wait_status), ")");
}

}  // namespace hlofuzz
