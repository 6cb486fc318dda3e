// For an adapter whose subject runs in another process.

#ifndef HLOFUZZ_SUBJECT_DRIVER_H_
#define HLOFUZZ_SUBJECT_DRIVER_H_

#include <memory>
#include <string>
#include <vector>

#include "base/limits.h"
#include "base/server.h"

namespace hlofuzz {

// Thrown through the adapter and the property, to whatever runs the case. As a
// status, a property could take it for a polite refusal.
struct DriverDeath {
  enum class Cause { kCrash, kHang, kOutOfMemory, kNoStart, kFault };

  Cause cause;
  // Such as "SIGSEGV".
  std::string how;
  std::string log;
  // Where it crashed, if the adapter can tell.
  std::string function = {};
};

// A program that answers messages (base/channel.h) on its standard input. It
// sends one message of its own first, to say that it is ready.
//
// Each worker gets its own, at its first call, and keeps it until one of the
// two ends. Starting it counts against no case. After that its processor time
// and resident memory count against the limits of the case that it works on.
class Driver {
 public:
  struct Options {
    std::vector<std::string> command;
    // On the wall clock.
    absl::Duration start_time = absl::Minutes(1);
    // What each call may use on top of the case's limits.
    Limits allowance = {absl::ZeroDuration(), 0};
    // For a program that is slow to start. At each empty message it forks, and
    // the fork sends its process id and then answers. When the fork ends, the
    // program sends an empty message, and one with the wait status.
    bool forks = false;
  };

  explicit Driver(Options options) : options_(std::move(options)) {}

  // Throws a DriverDeath, and then starts the program anew at the next call.
  // `slowdown` seconds of the program's count as one of the case's.
  std::string Call(absl::string_view request, int slowdown = 1);
  // If the program forks, the next call gets a new fork.
  void EndFork();
  // After it, a call ends as a hang.
  void SetDeadline(absl::Time deadline) { deadline_ = deadline; }

 private:
  void Start();
  std::string AwaitMessage();
  std::string Exchange(absl::string_view request, Limits limits);
  [[noreturn]] void Die(DriverDeath::Cause cause);

  const Options options_;
  std::unique_ptr<Server> server_;
  absl::Time deadline_ = absl::InfiniteFuture();
  pid_t owner_ = -1;
  // The process that answers, or -1.
  pid_t worker_ = -1;
  int64_t bytes_at_start_ = 0;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_DRIVER_H_
