#include "subject/driver.h"

#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <tuple>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "base/channel.h"
#include "base/interrupt.h"

namespace hlofuzz {

namespace {

// Of all its threads.
absl::Duration ProcessorTimeOf(pid_t pid) {
  clockid_t clock = {};
  timespec time = {};
  if (clock_getcpuclockid(pid, &clock) == 0) clock_gettime(clock, &time);
  return absl::DurationFromTimespec(time);
}

// A runtime with many threads reserves far more than it ever uses, so a limit
// on address space wouldn't do.
int64_t ResidentBytesOf(pid_t pid) {
  int64_t mapped = 0, resident = 0;
  std::ifstream(absl::StrCat("/proc/", pid, "/statm")) >> mapped >> resident;
  return resident * sysconf(_SC_PAGESIZE);
}

}  // namespace

std::string Driver::Call(absl::string_view request, int slowdown) {
  Limits left = PauseLimits();
  const bool is_limited = left.time > absl::ZeroDuration();
  const absl::Cleanup resume = [&] {
    if (is_limited) ImposeLimits(left);
  };
  if (!is_limited) left = DefaultDriverLimits();
  // A fork must leave its parent's process alone.
  if (owner_ != getpid()) std::ignore = server_.release();
  // What earlier calls have leaked mustn't be blamed on this one.
  const Limits& allowance = options_.allowance;
  const int64_t most_bytes = left.memory_bytes + allowance.memory_bytes;
  if (worker_ > 0 &&
      ResidentBytesOf(worker_) - bytes_at_start_ > most_bytes / 2)
    server_ = nullptr;
  if (server_ == nullptr || worker_ < 0) Start();

  const absl::Duration before = ProcessorTimeOf(worker_);
  const absl::Duration most_time = left.time * slowdown + allowance.time;
  std::string reply = Exchange(request, {most_time, most_bytes});
  const absl::Duration used = ProcessorTimeOf(worker_) - before;
  if (used >= most_time) Die(DriverDeath::Cause::kHang);
  left.time -= std::max(used - allowance.time, absl::ZeroDuration()) / slowdown;
  // A timer of zero would never fire.
  left.time = std::max(left.time, absl::Milliseconds(1));
  return reply;
}

void Driver::EndFork() {
  if (!options_.forks || server_ == nullptr || owner_ != getpid() ||
      worker_ < 0)
    return;
  kill(std::exchange(worker_, -1), SIGKILL);
  // The program reports its end in two messages.
  AwaitMessage();
  AwaitMessage();
}

void Driver::Start() {
  if (server_ == nullptr) {
    owner_ = getpid();
    server_ = std::make_unique<Server>();
    if (const absl::Status started = server_->Start(options_.command);
        !started.ok()) {
      server_ = nullptr;
      throw DriverDeath{DriverDeath::Cause::kNoStart,
                        std::string(started.message())};
    }
    AwaitMessage();
  }
  worker_ = server_->pid();
  if (options_.forks && !(SendMessage(server_->socket(), "") &&
                          absl::SimpleAtoi(AwaitMessage(), &worker_)))
    Die(DriverDeath::Cause::kNoStart);
  bytes_at_start_ = ResidentBytesOf(worker_);
}

std::string Driver::AwaitMessage() {
  const absl::Time deadline = absl::Now() + options_.start_time;
  std::string message;
  if (!ReceiveMessage(server_->socket(), message,
                      [&] { return absl::Now() < deadline; }))
    Die(DriverDeath::Cause::kNoStart);
  return message;
}

std::string Driver::Exchange(absl::string_view request, Limits limits) {
  using enum DriverDeath::Cause;
  const pid_t pid = worker_;
  const absl::Duration most_time = ProcessorTimeOf(pid) + limits.time;
  const absl::Time deadline =
      std::min(deadline_, absl::Now() + limits.time * kWallClockFactor);
  DriverDeath::Cause cause = kCrash;
  const auto is_within_limits = [&] {
    if (ProcessorTimeOf(pid) > most_time || absl::Now() > deadline ||
        Interrupted())
      cause = kHang;
    if (ResidentBytesOf(pid) - bytes_at_start_ > limits.memory_bytes)
      cause = kOutOfMemory;
    return cause == kCrash;
  };
  server_->ClearLog();
  std::string reply;
  if (!SendMessage(server_->socket(), request, is_within_limits) ||
      !ReceiveMessage(server_->socket(), reply, is_within_limits)) {
    Die(cause);
  }
  if (int status = 0; options_.forks && reply.empty()) {
    worker_ = -1;
    if (!absl::SimpleAtoi(AwaitMessage(), &status)) Die(kCrash);
    // The kernel kills a process when the machine runs out first.
    const bool was_killed = WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
    throw DriverDeath{was_killed ? kOutOfMemory : kCrash,
                      DescribeWaitStatus(status), server_->EndOfLog()};
  }
  return reply;
}

void Driver::Die(DriverDeath::Cause cause) {
  const std::unique_ptr<Server> server = std::move(server_);
  const int status = server->Stop();
  throw DriverDeath{cause, DescribeWaitStatus(status), server->EndOfLog()};
}

}  // namespace hlofuzz
