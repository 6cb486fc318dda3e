#include "runner/process/death.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <new>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "runner/process/crash.h"
#include "triage/diagnosis.h"

namespace hlofuzz {
namespace {

constexpr int kOutOfMemoryStatus = 97;
constexpr size_t kMostFrames = 32;

// In the form of the sanitizers' stacks. The supervisor looks the names up.
void LogStack(int signal) {
  void* room[kMostFrames];
  int number = 0;
  for (void* frame : CollectFrames(absl::MakeSpan(room))) {
    char line[64];
    const int size =
        absl::SNPrintF(line, sizeof line, "    #%d %p\n", number++, frame);
    std::ignore = write(STDERR_FILENO, line, size);
  }
  std::raise(signal);
}

// Finds the lines "#0 0x1234", and adds the functions' names to them.
std::vector<void*> ReadStacks(std::string& log) {
  std::vector<void*> frames;
  std::string named;
  for (absl::string_view line : absl::StrSplit(log, '\n')) {
    const std::vector<absl::string_view> words =
        absl::StrSplit(line, ' ', absl::SkipEmpty());
    uintptr_t address = 0;
    if (words.size() < 2 || !absl::StartsWith(words[0], "#") ||
        !absl::SimpleHexAtoi(words[1], &address)) {
      absl::StrAppend(&named, line, "\n");
      continue;
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    frames.push_back(reinterpret_cast<void*>(address));
    absl::StrAppend(&named, line, " ", FunctionAt(frames.back()), "\n");
  }
  if (!frames.empty()) log = std::move(named);
  return frames;
}

// The word after "ERROR: AddressSanitizer: ", such as "heap-use-after-free".
std::string ErrorOfAsan(absl::string_view log) {
  constexpr absl::string_view kMarker = "ERROR: AddressSanitizer: ";
  const size_t start = log.find(kMarker);
  if (start == absl::string_view::npos) return "";
  log.remove_prefix(start + kMarker.size());
  return std::string(log.substr(0, log.find_first_of(" :\n")));
}

Failure Classify(int status, Frames frames, const std::string& log) {
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (signal == SIGPROF || signal == SIGALRM) {
    return DescribeHang();
  }
  // The kernel kills a process when the machine runs out first.
  if (signal == SIGKILL ||
      (signal == 0 && WEXITSTATUS(status) == kOutOfMemoryStatus) ||
      absl::StrContains(log, "allocator_may_return_null") ||
      absl::StrContains(log, "AddressSanitizer: out of memory")) {
    return DescribeOutOfMemory();
  }
  if (absl::StrContains(log, "ERROR: LeakSanitizer")) {
    std::string report = log.substr(0, log.find("SUMMARY: "));
    const Failure where =
        DescribeCrash("memory allocated", ReadStacks(report), "");
    Failure failure(kLeak, "all memory freed", where.actual + " is lost");
    failure.site = where.site;
    return failure;
  }
  if (const std::string error = ErrorOfAsan(log); !error.empty()) {
    Failure failure = DescribeCrash(kBadAccess, frames, "");
    failure.actual =
        absl::StrCat(error, absl::StripPrefix(failure.actual, kBadAccess));
    return failure;
  }
  if (absl::StrContains(log, ": runtime error: ")) {
    return DescribeCrash(kUndefinedBehaviour, frames, "");
  }
  return DescribeCrash(DescribeWaitStatus(status), frames, log);
}

}  // namespace

void PrepareToDie() {
  std::set_new_handler([] { _exit(kOutOfMemoryStatus); });
  // The unwinder sets itself up at first use, which a signal handler mustn't.
  void* frame = nullptr;
  CollectFrames({&frame, 1});
  // On a stack of its own, the handler also survives a stack overflow.
  static char handler_stack[1 << 17];
  const stack_t stack = {.ss_sp = handler_stack,
                         .ss_size = sizeof handler_stack};
  sigaltstack(&stack, nullptr);
  struct sigaction action = {};
  action.sa_handler = LogStack;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP}) {
    sigaction(signal, &action, nullptr);
  }
}

Failure DescribeDeath(int wait_status, const std::string& log) {
  std::string named = log;
  const std::vector<void*> frames = ReadStacks(named);
  Failure failure = Classify(wait_status, frames, log);
  failure.log = std::move(named);
  return failure;
}

}  // namespace hlofuzz
