// What the harness costs: the cases of reachability-build as `run` runs them,
// and a loop that gives the subject the same work and does nothing else.

#ifndef HLOFUZZ_BENCH_HARNESS_H_
#define HLOFUZZ_BENCH_HARNESS_H_

#include "absl/time/time.h"
#include "subject/subject.h"

namespace hlofuzz::bench {

// Both give the time on the wall.
absl::StatusOr<absl::Duration> TimeCampaign(const Subject& subject,
                                            int64_t cases, int jobs);
absl::StatusOr<absl::Duration> TimeBareLoop(const Subject& subject,
                                            int64_t cases);

}  // namespace hlofuzz::bench

#endif  // HLOFUZZ_BENCH_HARNESS_H_
