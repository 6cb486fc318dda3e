// A forked process that answers requests, and whose death is only a result.

#ifndef HLOFUZZ_RUNNER_PROCESS_WORKER_H_
#define HLOFUZZ_RUNNER_PROCESS_WORKER_H_

#include <sys/resource.h>
#include <sys/types.h>

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/time/time.h"
#include "base/channel.h"
#include "base/limits.h"
#include "base/server.h"
#include "base/subprocess.h"
#include "properties/property.h"

namespace hlofuzz {

// What a worker is doing, in memory that outlives it.
struct WorkerProgress {
  int64_t case_index;
  bool in_subject;  // If not, its death is the harness's fault.
};

// The worker's own view of itself.
class WorkerSelf {
 public:
  WorkerSelf(Limits limits, WorkerProgress& progress);

  WorkerProgress& progress() { return progress_; }
  HLOFUZZ_OLD_METHOD(whereabouts, progress)

  // Starts the clock and the log afresh, for a case of this size.
  void EnterSubject(int64_t instructions);
  void LeaveSubject();

 private:
  Limits limits_;
  WorkerProgress& progress_;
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
  // The next request gets a new process.
  void Stop() { process_.Stop(); }
  bool running() const { return process_.running(); }

  // Readable once Receive won't wait long.
  int descriptor() const { return process_.socket(); }
  const WorkerProgress& progress() const { return *progress_; }
  HLOFUZZ_OLD_METHOD(whereabouts, progress)

 private:
  absl::Status Start();
  void Serve(int socket);

  Handler handler_;
  std::vector<std::string> command_;
  Limits limits_;
  Server process_;
  WorkerProgress* progress_ = nullptr;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_PROCESS_WORKER_H_
