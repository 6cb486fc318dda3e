#include "fuzz/sanitizers.h"

#include <sanitizer/allocator_interface.h>
#include <sanitizer/lsan_interface.h>

#include <cstdlib>

// The library's containers aren't annotated, and its globals are defined twice
// where its sources are compiled in. The last three are for speed.
extern "C" const char* __asan_default_options() {
  return "external_symbolizer_path='" HLOFUZZ_SYMBOLIZER
         "':detect_container_overflow=0:detect_odr_violation=0"
         ":leak_check_at_exit=0"
         ":detect_stack_use_after_return=0:malloc_context_size=2"
         ":quarantine_size_mb=4";
}

extern "C" const char* __ubsan_default_options() {
  return "print_stacktrace=1";
}

// Only what AbortIfItLeaks allocates can be a leak: not what a trapped crash
// abandons, nor XLA's globals, which are set up both here and in the library.
__attribute__((constructor(101))) static void IgnoreAllocations() {
  __lsan_disable();
}

// XLA walks the stack for every error that it returns, only to log it.
extern "C" int backtrace(void**, int) { return 0; }

namespace hlofuzz {

int64_t AllocatedBytes() { return __sanitizer_get_current_allocated_bytes(); }

void AbortIfItLeaks(const Target& target, const Case& test_case) {
  const int64_t before = AllocatedBytes();
  __lsan_enable();
  RunProperty(target, test_case).IgnoreError();
  __lsan_disable();
  // The search for lost memory takes a large part of a second.
  if (AllocatedBytes() > before && __lsan_do_recoverable_leak_check() != 0) {
    std::abort();
  }
}

}  // namespace hlofuzz
