#include "fuzz/trap.h"

#include <sanitizer/allocator_interface.h>
#include <sanitizer/asan_interface.h>
#include <unistd.h>

#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <exception>
#include <set>

#include "base/files.h"
#include "runner/process/crash.h"
#include "runner/process/worker.h"

namespace hlofuzz {
namespace {

// Filling more would take longer than hundreds of other cases.
constexpr size_t kCostlyAllocation = 16 << 20;
constexpr int kSignals[] = {SIGABRT, SIGSEGV, SIGBUS, SIGILL, SIGFPE};

// Beside the numbers of signals.
enum Cause { kPoisonedMemory = -1, kRunaway = -2, kCostly = -3 };

struct {
  bool armed = false;
  bool shows_output = false;
  sigjmp_buf exit;
  int cause = 0;
  void* room[16];
  Frames frames;
  std::string log;
  int64_t abandoned_bytes = 0;
  size_t large_bytes = 0;
  void* large_site = nullptr;
  std::set<void*> bounded_sites;
  struct sigaction outer_handlers[NSIG];
} trap;

// Inlined, so that it is no frame of the stack.
__attribute__((always_inline)) inline void EscapeIfArmed(int cause) {
  if (!std::exchange(trap.armed, false)) return;
  trap.cause = cause;
  trap.frames = CollectFrames(absl::MakeSpan(trap.room));
  siglongjmp(trap.exit, 1);
}

void OnSignal(int signal, siginfo_t* info, void* context) {
  EscapeIfArmed(signal);
  const struct sigaction& outer = trap.outer_handlers[signal];
  if (outer.sa_flags & SA_SIGINFO) {
    return outer.sa_sigaction(signal, info, context);
  }
  sigaction(signal, &outer, nullptr);
  std::raise(signal);
}

ssize_t OnOutput(void*, const char* bytes, size_t size) {
  if (trap.armed) trap.log.append(bytes, size);
  if (trap.shows_output) WriteAll(STDERR_FILENO, {bytes, size});
  return size;
}

// The first case that allocates much at some place may go on, to show whether
// it ever stops. If it does, later ones are only slow.
__attribute__((always_inline)) inline void OnAllocation(size_t bytes) {
  if (bytes < kCostlyAllocation || !trap.armed) return;
  const size_t limit = Limits().memory_bytes;
  if (bytes > limit || trap.large_bytes > limit / 2) EscapeIfArmed(kRunaway);
  trap.large_site = __builtin_return_address(0);
  if (trap.bounded_sites.contains(trap.large_site) ||
      bytes > std::max(4 * kCostlyAllocation, 2 * trap.large_bytes)) {
    EscapeIfArmed(kCostly);
  }
  trap.large_bytes += bytes;
}

bool IsPoisoned(void* start, size_t size) {
  return trap.armed && (size > PTRDIFF_MAX ||
                        __asan_region_is_poisoned(start, size) != nullptr);
}

}  // namespace

void InstallTrap() {
  CollectFrames(absl::MakeSpan(trap.room));
  trap.log.reserve(1 << 16);
  // libFuzzer and the sanitizers have their own ways to the real one.
  stderr = fopencookie(nullptr, "w", {.write = OnOutput});
  std::setvbuf(stderr, nullptr, _IONBF, 0);
  // The usual handler works only once.
  std::set_terminate(std::abort);
  for (int signal : kSignals) {
    struct sigaction action = {};
    action.sa_sigaction = OnSignal;
    // Leaving ASan's signal stack is slow, and only an overflow needs it.
    action.sa_flags =
        SA_SIGINFO | SA_NODEFER | (signal == SIGSEGV ? SA_ONSTACK : 0);
    sigaction(signal, &action, &trap.outer_handlers[signal]);
  }
}

Outcome RunTrapped(const Target& target, const Case& test_case) {
  const int64_t bytes_before = __sanitizer_get_current_allocated_bytes();
  trap.log.clear();
  trap.large_bytes = 0;
  if (sigsetjmp(trap.exit, 0) == 0) {
    trap.armed = true;
    Outcome outcome = RunProperty(target, test_case);
    trap.armed = false;
    if (trap.large_bytes > 0) trap.bounded_sites.insert(trap.large_site);
    return outcome;
  }
  trap.abandoned_bytes +=
      __sanitizer_get_current_allocated_bytes() - bytes_before;
  switch (trap.cause) {
    case kCostly:
      return absl::ResourceExhaustedError(
          "they allocate too much to be worth finishing");
    case kRunaway:
      return DescribeOutOfMemory();
    case kPoisonedMemory:
      return DescribeCrash(kBadAccess, trap.frames, "");
    default:
      return DescribeCrash(NameOfSignal(trap.cause), trap.frames, trap.log);
  }
}

void ShowOutput() { trap.shows_output = true; }

int64_t AbandonedBytes() { return trap.abandoned_bytes; }

}  // namespace hlofuzz

// The linker's --wrap sends instrumented code here first. Once ASan has begun a
// report, there is no way back.
#define HLOFUZZ_WRAP_REPORT(name)                                    \
  extern "C" void __real___asan_report_##name(uintptr_t, uintptr_t); \
  extern "C" void __wrap___asan_report_##name(uintptr_t address,     \
                                              uintptr_t size) {      \
    hlofuzz::EscapeIfArmed(hlofuzz::kPoisonedMemory);                \
    __real___asan_report_##name(address, size);                      \
  }
#define HLOFUZZ_WRAP_REPORTS(width) \
  HLOFUZZ_WRAP_REPORT(load##width) HLOFUZZ_WRAP_REPORT(store##width)
HLOFUZZ_WRAP_REPORTS(1)
HLOFUZZ_WRAP_REPORTS(2)
HLOFUZZ_WRAP_REPORTS(4)
HLOFUZZ_WRAP_REPORTS(8)
HLOFUZZ_WRAP_REPORTS(16)
HLOFUZZ_WRAP_REPORTS(_n)

// These look first at what ASan is about to check.
#define HLOFUZZ_WRAP_COPY(name)                                              \
  extern "C" void* __real___asan_##name(void*, void*, size_t);               \
  extern "C" void* __wrap___asan_##name(void* to, void* from, size_t size) { \
    if (hlofuzz::IsPoisoned(to, size) || hlofuzz::IsPoisoned(from, size)) {  \
      hlofuzz::EscapeIfArmed(hlofuzz::kPoisonedMemory);                      \
    }                                                                        \
    return __real___asan_##name(to, from, size);                             \
  }
HLOFUZZ_WRAP_COPY(memcpy)
HLOFUZZ_WRAP_COPY(memmove)

// operator delete, with the size of the block.
extern "C" void __real__ZdlPvm(void*, size_t);
extern "C" void __wrap__ZdlPvm(void* block, size_t size) {
  if (block != nullptr && size > 0 &&
      (!__sanitizer_get_ownership(block) ||
       __sanitizer_get_allocated_size_fast(block) != size)) {
    hlofuzz::EscapeIfArmed(hlofuzz::kPoisonedMemory);
  }
  __real__ZdlPvm(block, size);
}

#define HLOFUZZ_WRAP_ALLOCATOR(symbol)                            \
  extern "C" void* __real_##symbol(size_t, int);                  \
  extern "C" void* __wrap_##symbol(size_t bytes, int alignment) { \
    hlofuzz::OnAllocation(bytes);                                 \
    return __real_##symbol(bytes, alignment);                     \
  }
// operator new and new[], which ignore a second argument.
HLOFUZZ_WRAP_ALLOCATOR(_Znwm)
HLOFUZZ_WRAP_ALLOCATOR(_Znam)
#ifdef HLOFUZZ_WITH_XLA
// tsl::port::AlignedMalloc, for literals.
HLOFUZZ_WRAP_ALLOCATOR(_ZN3tsl4port13AlignedMallocEmi)
#endif
