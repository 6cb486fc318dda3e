// A library that the jaxlib driver loads into Python, so that a crash prints
// where it was. It may use nothing but the C library.

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <cstdio>
#include <initializer_list>

namespace {

constexpr int kMostFrames = 48;
// The handler and the kernel's return to it.
constexpr int kOwnFrames = 2;

void PrintStack(int signal) {
  void* frames[kMostFrames];
  const int count = backtrace(frames, kMostFrames);
  for (int i = kOwnFrames; i < count; ++i) {
    // A return address may already be in the next function.
    char* address = static_cast<char*>(frames[i]) - (i > kOwnFrames ? 1 : 0);
    Dl_info symbol;
    void* map = nullptr;
    if (dladdr1(address, &symbol, &map, RTLD_DL_LINKMAP) == 0) {
      dprintf(STDERR_FILENO, "    frame 0 \n");
      continue;
    }
    dprintf(STDERR_FILENO, "    frame %zx %s\n",
            reinterpret_cast<uintptr_t>(address) -
                static_cast<link_map*>(map)->l_addr,
            symbol.dli_fname);
  }
  raise(signal);
}

}  // namespace

// Also ends this process with its parent.
// NOLINTNEXTLINE(readability-identifier-naming): Python calls it.
extern "C" void hlofuzz_watch(int parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(0);
  // The unwinder sets itself up at first use, which a signal handler mustn't.
  void* frame = nullptr;
  backtrace(&frame, 1);
  // On a stack of its own, the handler also survives a stack overflow.
  static char handler_stack[1 << 17];
  const stack_t stack = {.ss_sp = handler_stack,
                         .ss_size = sizeof handler_stack};
  sigaltstack(&stack, nullptr);
  struct sigaction action = {};
  action.sa_handler = PrintStack;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
    sigaction(signal, &action, nullptr);
}
