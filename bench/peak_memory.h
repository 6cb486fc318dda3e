#ifndef HLOFUZZ_BENCH_PEAK_MEMORY_H_
#define HLOFUZZ_BENCH_PEAK_MEMORY_H_

#include <cstdint>

#include "absl/functional/function_ref.h"

namespace hlofuzz::bench {

// The most bytes that `work` has from operator new at one time, on this thread.
// Unlike the resident size, that doesn't depend on what ran before.
int64_t PeakBytesOf(absl::FunctionRef<void()> work);

}  // namespace hlofuzz::bench

#endif  // HLOFUZZ_BENCH_PEAK_MEMORY_H_
