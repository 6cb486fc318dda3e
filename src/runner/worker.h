// A forked process that answers requests, and whose death is only a result.

#ifndef HLOFUZZ_RUNNER_WORKER_H_
#define HLOFUZZ_RUNNER_WORKER_H_

#include <sys/resource.h>
#include <sys/types.h>

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/time/time.h"
#include "properties/property.h"

namespace hlofuzz {

// For a small case. Both grow with the number of instructions.
struct Limits {
  absl::Duration time = absl::Seconds(2);
  int64_t memory_bytes = int64_t{2} << 30;
};

// What a worker is doing, in memory that outlives it.
struct Whereabouts {
  int64_t case_index;
  bool in_subject;  // If not, its death is the harness's fault.
};

// The worker's own view of itself.
class WorkerSelf {
 public:
  WorkerSelf(Limits limits, Whereabouts& whereabouts);

  Whereabouts& whereabouts() { return whereabouts_; }
  // Starts the clock and the log afresh, for a case of this size.
  void EnterSubject(int64_t instructions);
  void LeaveSubject();

 private:
  Limits limits_;
  Whereabouts& whereabouts_;
  int64_t inherited_bytes_ = 0;
  int64_t allowed_bytes_ = 0;
};

class Worker {
 public:
  using Handler =
      std::function<std::string(absl::string_view request, WorkerSelf&)>;
  // The handler's answer, or how the process died.
  using Reply = std::variant<std::string, Failure>;

  // The process starts with the first request and again after each death, and
  // sees the supervisor's memory as it is then.
  Worker(Handler handler, Limits limits)
      : handler_(std::move(handler)), limits_(limits) {}
  // The process becomes another program, which must call AnswerRequests.
  explicit Worker(std::vector<std::string> command)
      : command_(std::move(command)) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  absl::Status Send(absl::string_view request);
  // Gives Cancelled, having ended the process, if the user interrupts.
  absl::StatusOr<Reply> Receive();
  absl::StatusOr<Reply> Call(absl::string_view request);

  // Readable once Receive won't wait long.
  int descriptor() const { return socket_; }
  const Whereabouts& whereabouts() const { return *whereabouts_; }

 private:
  absl::Status Start();
  [[noreturn]] void Serve(int socket, pid_t supervisor);
  // Returns the wait status.
  int Reap();

  Handler handler_;
  std::vector<std::string> command_;
  Limits limits_;
  pid_t pid_ = -1;
  int socket_ = -1;
  int log_ = -1;
  Whereabouts* whereabouts_ = nullptr;
};

// Until the socket closes. A program that a Worker started has it as its
// standard input.
void AnswerRequests(int socket,
                    absl::FunctionRef<std::string(absl::string_view)> answer);

// In a fork: makes it end with its parent, and leaves Ctrl-C to that.
void FollowParent(pid_t parent);
// As far as the hard limit allows.
void SetSoftLimit(int resource, rlim_t value);
// In a fork: becomes the program, or exits.
[[noreturn]] void Become(const std::vector<std::string>& command);
// The same, for a program that goes by another name.
[[noreturn]] void Become(const std::string& program,
                         const std::vector<std::string>& command);

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_WORKER_H_
