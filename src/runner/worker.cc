#include "runner/worker.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>

#include "runner/death.h"
#include "runner/interrupt.h"

namespace hlofuzz {
namespace {

// A case gets its time limit once more for each so many instructions.
constexpr double kInstructionsPerTimeLimit = 2000;
constexpr int64_t kBytesPerInstruction = 8 << 10;
// Time is measured on the processor, so that a busy machine raises no alarm. A
// subject that sleeps or deadlocks meets this much longer limit on the wall.
constexpr int kWallClockFactor = 5;
constexpr off_t kLogTailBytes = 32 << 10;

absl::Status SystemFault(absl::string_view action) {
  return absl::InternalError(
      absl::StrCat("cannot ", action, ": ", std::strerror(errno)));
}

bool SendBytes(int socket, const char* bytes, size_t size) {
  while (size > 0) {
    const ssize_t count = send(socket, bytes, size, MSG_NOSIGNAL);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return false;
    bytes += count;
    size -= count;
  }
  return true;
}

bool ReceiveBytes(int socket, char* bytes, size_t size) {
  while (size > 0) {
    const ssize_t count = read(socket, bytes, size);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    bytes += count;
    size -= count;
  }
  return true;
}

bool SendMessage(int socket, absl::string_view message) {
  const uint64_t size = message.size();
  return SendBytes(socket, reinterpret_cast<const char*>(&size), sizeof size) &&
         SendBytes(socket, message.data(), message.size());
}

bool ReceiveMessage(int socket, std::string& message) {
  uint64_t size = 0;
  if (!ReceiveBytes(socket, reinterpret_cast<char*>(&size), sizeof size)) {
    return false;
  }
  message.resize(size);
  return ReceiveBytes(socket, message.data(), size);
}

// Zero stops them. The signals that they raise end the process.
void SetTimers(absl::Duration time) {
  itimerval timer = {.it_value = absl::ToTimeval(time)};
  setitimer(ITIMER_PROF, &timer, nullptr);
  timer.it_value = absl::ToTimeval(time * kWallClockFactor);
  setitimer(ITIMER_REAL, &timer, nullptr);
}

std::string ReadTail(int file) {
  const off_t size = lseek(file, 0, SEEK_END);
  std::string tail(std::clamp<off_t>(size, 0, kLogTailBytes), '\0');
  tail.resize(std::max<ssize_t>(
      0, pread(file, tail.data(), tail.size(), size - tail.size())));
  return tail;
}

}  // namespace

WorkerSelf::WorkerSelf(Limits limits, Whereabouts& whereabouts)
    : limits_(limits), whereabouts_(whereabouts) {
  int64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  inherited_bytes_ = pages * sysconf(_SC_PAGESIZE);
}

void WorkerSelf::EnterSubject(int64_t instructions) {
  const int64_t bytes =
      limits_.memory_bytes + instructions * kBytesPerInstruction;
  if (bytes > allowed_bytes_) {
    allowed_bytes_ = bytes;
    SetSoftLimit(RLIMIT_AS, inherited_bytes_ + bytes);
  }
  std::ignore = ftruncate(STDERR_FILENO, 0);
  SetTimers(limits_.time * (1 + instructions / kInstructionsPerTimeLimit));
  whereabouts_.in_subject = true;
}

void WorkerSelf::LeaveSubject() {
  whereabouts_.in_subject = false;
  SetTimers(absl::ZeroDuration());
}

Worker::~Worker() {
  if (pid_ > 0) Reap();
  if (log_ >= 0) close(log_);
  if (whereabouts_ != nullptr) munmap(whereabouts_, sizeof *whereabouts_);
}

absl::Status Worker::Start() {
  if (whereabouts_ == nullptr) {
    log_ = memfd_create("worker log", 0);
    if (log_ < 0 || fcntl(log_, F_SETFL, O_APPEND) != 0) {
      return SystemFault("create a log");
    }
    void* page = mmap(nullptr, sizeof *whereabouts_, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED) return SystemFault("share memory");
    whereabouts_ = static_cast<Whereabouts*>(page);
  }
  *whereabouts_ = {};
  int sockets[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
    return SystemFault("create a socket");
  }
  const pid_t supervisor = getpid();
  // Or else a subject that calls exit would print it again.
  std::fflush(nullptr);
  pid_ = fork();
  close(sockets[pid_ == 0 ? 0 : 1]);
  if (pid_ == 0) Serve(sockets[1], supervisor);
  socket_ = sockets[0];
  return pid_ > 0 ? absl::OkStatus() : SystemFault("start a worker");
}

void SetSoftLimit(int resource, rlim_t value) {
  rlimit limit = {};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

void FollowParent(pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(0);
  // These go to the whole process group.
  std::signal(SIGINT, SIG_IGN);
  std::signal(SIGTERM, SIG_IGN);
}

void Become(const std::vector<std::string>& command) {
  Become(command[0], command);
}

void Become(const std::string& program,
            const std::vector<std::string>& command) {
  std::vector<char*> words;
  for (const std::string& word : command) {
    words.push_back(const_cast<char*>(word.c_str()));
  }
  words.push_back(nullptr);
  execvp(program.c_str(), words.data());
  std::perror(program.c_str());
  _exit(127);
}

void AnswerRequests(int socket,
                    absl::FunctionRef<std::string(absl::string_view)> answer) {
  for (std::string request; ReceiveMessage(socket, request);) {
    if (!SendMessage(socket, answer(request))) break;
  }
}

void Worker::Serve(int socket, pid_t supervisor) {
  FollowParent(supervisor);
  std::signal(SIGALRM, SIG_DFL);
  std::signal(SIGPROF, SIG_DFL);
  dup2(log_, STDOUT_FILENO);
  dup2(log_, STDERR_FILENO);
  SetSoftLimit(RLIMIT_CORE, 0);
  if (!command_.empty()) {
    dup2(socket, STDIN_FILENO);
    Become(command_);
  }
  PrepareToDie();
  WorkerSelf self(limits_, *whereabouts_);
  AnswerRequests(socket, [&](absl::string_view request) {
    return handler_(request, self);
  });
  _exit(0);
}

int Worker::Reap() {
  kill(pid_, SIGKILL);
  int status = 0;
  while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
  }
  close(std::exchange(socket_, -1));
  pid_ = -1;
  return status;
}

absl::Status Worker::Send(absl::string_view request) {
  if (pid_ < 0) HLOFUZZ_RETURN_IF_ERROR(Start());
  // If the process is gone, Receive says how.
  SendMessage(socket_, request);
  return absl::OkStatus();
}

absl::StatusOr<Worker::Reply> Worker::Receive() {
  for (pollfd readable = {socket_, POLLIN, 0}; poll(&readable, 1, 100) <= 0;) {
    if (!Interrupted()) continue;
    Reap();
    return absl::CancelledError("interrupted");
  }
  if (std::string reply; ReceiveMessage(socket_, reply)) return reply;
  // Its status was settled before the socket closed, so the kill changes
  // nothing.
  const int status = Reap();
  return DescribeDeath(status, ReadTail(log_));
}

absl::StatusOr<Worker::Reply> Worker::Call(absl::string_view request) {
  HLOFUZZ_RETURN_IF_ERROR(Send(request));
  return Receive();
}

}  // namespace hlofuzz
