#ifndef HLOFUZZ_TIMING_STATISTICS_H_
#define HLOFUZZ_TIMING_STATISTICS_H_

#include <cstddef>
#include <vector>

#include "absl/types/span.h"

namespace hlofuzz::timing {

// No sample may be empty.
using Sample = absl::Span<const double>;

double Median(Sample sample);

// The median of all ratios after/before: Hodges and Lehmann's estimate, which
// is the one that goes with the test below. Values are positive.
double TypicalRatio(Sample before, Sample after);

// The one-sided Mann-Whitney U test: the chance that `after` ranks at least so
// high if both come from one distribution. Exact, with ties, up to 100 values
// in all, and by the normal approximation past that.
double ChanceOfRankingSoHigh(Sample before, Sample after);

// The least chance that samples of these sizes can give.
double LeastChance(size_t before, size_t after);

// Holm's method: which of many tests count, such that any counts wrongly with
// at most the chance `alpha`.
std::vector<bool> Significant(Sample chances, double alpha);

}  // namespace hlofuzz::timing

#endif  // HLOFUZZ_TIMING_STATISTICS_H_
