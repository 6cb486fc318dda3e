// Says which parts of two profiles differ.

#ifndef HLOFUZZ_TIMING_RELEASES_SHARES_H_
#define HLOFUZZ_TIMING_RELEASES_SHARES_H_

#include <string>

#include "subject/costs.h"

namespace hlofuzz::timing {

// Adds up those that differ only in their numbers, since releases number and
// spell their kernels differently.
Shares ByKindOfKernel(const Shares& kernels);

// An indented line for each of the few parts that grew most, and for the one
// that they have most likely replaced. Empty if the whole didn't grow.
std::string DescribeGrowth(const char* kind, const Shares& before,
                           const Shares& after);

}  // namespace hlofuzz::timing

#endif  // HLOFUZZ_TIMING_RELEASES_SHARES_H_
