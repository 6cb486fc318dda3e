#include "runner/process/worker.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "runner/process/death.h"

namespace hlofuzz {
namespace {

// A case gets its time limit once more for each so many instructions.
constexpr double kInstructionsPerTimeLimit = 2000;
constexpr int64_t kBytesPerInstruction = 8 << 10;

}  // namespace

WorkerSelf::WorkerSelf(Limits limits, WorkerProgress& progress)
    : limits_(limits), progress_(progress) {}

void WorkerSelf::EnterSubject(int64_t instructions) {
  std::ignore = ftruncate(STDERR_FILENO, 0);
  ImposeLimits({limits_.time * (1 + instructions / kInstructionsPerTimeLimit),
                limits_.memory_bytes + instructions * kBytesPerInstruction});
  progress_.in_subject = true;
}

void WorkerSelf::LeaveSubject() {
  progress_.in_subject = false;
  PauseLimits();
}

Worker::~Worker() {
  if (progress_ != nullptr) munmap(progress_, sizeof *progress_);
}

absl::Status Worker::Start() {
  if (progress_ == nullptr) {
    void* page = mmap(nullptr, sizeof *progress_, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED) return SystemFault("share memory");
    progress_ = static_cast<WorkerProgress*>(page);
  }
  *progress_ = {};
  return command_.empty()
             ? process_.Start([this](int socket) { Serve(socket); })
             : process_.Start(command_);
}

void Worker::Serve(int socket) {
  PrepareToDie();
  WorkerSelf self(limits_, *progress_);
  AnswerRequests(socket, [&](absl::string_view request) {
    return handler_(request, self);
  });
}

absl::Status Worker::Send(absl::string_view request) {
  if (!process_.running()) HLOFUZZ_RETURN_IF_ERROR(Start());
  // If the process is gone, Receive says how.
  SendMessage(process_.socket(), request);
  return absl::OkStatus();
}

absl::StatusOr<Worker::Reply> Worker::Receive() {
  bool is_cancelled = false;
  if (std::string reply; ReceiveMessage(process_.socket(), reply, [&] {
        is_cancelled = Interrupted();
        return !is_cancelled;
      })) {
    return reply;
  }
  // If it died, its status was settled before the socket closed.
  const int status = process_.Stop();
  if (is_cancelled) return absl::CancelledError("interrupted");
  return DescribeDeath(status, process_.EndOfLog());
}

absl::StatusOr<Worker::Reply> Worker::Call(absl::string_view request) {
  HLOFUZZ_RETURN_IF_ERROR(Send(request));
  return Receive();
}

}  // namespace hlofuzz
