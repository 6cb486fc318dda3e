// How fast the searches go, each beside a bare loop that does only the
// subject's part of the work. They start other programs, and take minutes.

#ifndef HLOFUZZ_BENCH_THROUGHPUT_H_
#define HLOFUZZ_BENCH_THROUGHPUT_H_

#include <functional>
#include <optional>

#include "absl/time/time.h"
#include "subject/subject.h"

namespace hlofuzz::bench {

struct Effort {
  absl::Duration time;
  std::optional<int64_t> peak_bytes = std::nullopt;
};

struct ThroughputWorkload {
  // Such as "compile-bare/jaxlib/generated".
  std::string name;
  int size;
  std::function<absl::StatusOr<Effort>()> run;
};

// `compile-values` on the pinned jaxlib, and a Python loop.
std::vector<ThroughputWorkload> CompileWorkloads();
// The subject's fuzz targets for graphs, and the same with --bare.
std::vector<ThroughputWorkload> FuzzWorkloads(const Subject& subject);
// `check` on a huge module, and the subject alone with it.
std::vector<ThroughputWorkload> CheckWorkloads(const Subject& subject);

}  // namespace hlofuzz::bench

#endif  // HLOFUZZ_BENCH_THROUGHPUT_H_
