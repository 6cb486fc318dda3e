#include "fuzz/sanitizers.h"

#include <sanitizer/allocator_interface.h>
#include <sanitizer/lsan_interface.h>

#include <algorithm>
#include <cstdlib>

// The library's containers aren't annotated, and its globals are defined twice
// where its sources are compiled in. The rest is for speed: the quarantine
// still holds all that a small case frees.
extern "C" const char* __asan_default_options() {
  return "external_symbolizer_path='" HLOFUZZ_SYMBOLIZER
         "':detect_container_overflow=0:detect_odr_violation=0"
         ":leak_check_at_exit=0:print_suppressions=0"
         ":detect_stack_use_after_return=0:malloc_context_size=2"
         ":max_malloc_fill_size=0:quarantine_size_mb=1"
         ":thread_local_quarantine_size_kb=128";
}

extern "C" const char* __ubsan_default_options() {
  return "print_stacktrace=1";
}

// It runs both here and in the library.
extern "C" const char* __lsan_default_suppressions() {
  return "leak:_GLOBAL__sub_I_hlo_instruction.cc\n";
}

// Only what AbortIfItLeaks allocates can be a leak, and not what a trapped
// crash abandons.
__attribute__((constructor(101))) static void IgnoreAllocations() {
  __lsan_disable();
}

// The linker's bounds of the section with the coverage counters.
extern "C" char __start___sancov_cntrs[], __stop___sancov_cntrs[];

namespace hlofuzz {

int64_t AllocatedBytes() { return __sanitizer_get_current_allocated_bytes(); }

void ForgetCoverage() {
  std::fill(__start___sancov_cntrs, __stop___sancov_cntrs, 0);
}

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
