#include "runner/death.h"

#include <cxxabi.h>
#include <execinfo.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <new>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "triage/diagnosis.h"

namespace hlofuzz {
namespace {

constexpr int kOutOfMemoryStatus = 97;

void LogStack(int signal) {
  void* frames[48];
  backtrace_symbols_fd(frames, backtrace(frames, std::size(frames)),
                       STDERR_FILENO);
  std::raise(signal);
}

std::string FunctionName(const std::string& symbol) {
  int status = 0;
  char* readable =
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, &status);
  std::string name = status == 0 ? readable : symbol;
  std::free(readable);
  return name.substr(0, name.find('('));
}

// The innermost function of XLA or of native. A frame is logged as
// "file(symbol+offset) [address]".
std::string CrashingFunction(const std::string& log) {
  for (absl::string_view line : absl::StrSplit(log, '\n')) {
    const size_t start = line.find("(_Z");
    if (start == absl::string_view::npos) continue;
    line.remove_prefix(start + 1);
    std::string name =
        FunctionName(std::string(line.substr(0, line.find('+'))));
    if (absl::StartsWith(name, "xla::") ||
        absl::StartsWith(name, "hlofuzz::native::")) {
      return name;
    }
  }
  return "";
}

Failure DescribeCrash(int status, const std::string& log) {
  const std::string how =
      WIFSIGNALED(status) ? absl::StrCat("SIG", sigabbrev_np(WTERMSIG(status)))
                          : absl::StrCat("exit(", WEXITSTATUS(status), ")");
  const std::string function = CrashingFunction(log);
  Failure failure(kCrash, "an answer",
                  function.empty() ? how : how + " in " + function);
  failure.site = failure.actual;
  for (absl::string_view line : absl::StrSplit(log, '\n')) {
    const size_t check = line.find("] Check failed: ");
    if (check == absl::string_view::npos) continue;
    failure.site = SiteOfCheck(line);
    failure.actual = absl::StrCat(
        how, " at ", OneLine(line.substr(line.find_last_of("/ ", check) + 1)));
  }
  return failure;
}

Failure Classify(int status, const std::string& log) {
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (signal == SIGPROF || signal == SIGALRM) {
    return {kHang, "an answer", std::string("none within the time limit")};
  }
  // The kernel kills a process when the machine runs out first.
  if (signal == SIGKILL ||
      (signal == 0 && WEXITSTATUS(status) == kOutOfMemoryStatus)) {
    return {kOutOfMemory, "an answer",
            std::string("an allocation past the memory limit")};
  }
  return DescribeCrash(status, log);
}

}  // namespace

void PrepareToDie() {
  std::set_new_handler([] { _exit(kOutOfMemoryStatus); });
  // The first backtrace loads a library, which a signal handler mustn't.
  void* frame = nullptr;
  backtrace(&frame, 1);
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
  Failure failure = Classify(wait_status, log);
  failure.log = log;
  return failure;
}

}  // namespace hlofuzz
