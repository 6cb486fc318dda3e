// Finds the operations whose time grows faster than their job.

#ifndef HLOFUZZ_TIMING_GROWTH_GROWTH_H_
#define HLOFUZZ_TIMING_GROWTH_GROWTH_H_

#include <optional>
#include <vector>

#include "timing/growth/families.h"
#include "timing/growth/probe.h"

namespace hlofuzz::timing {

// By size.
using Curve = std::map<int, Reading>;

struct Exponents {
  // Of the time.
  double measured = 0;
  // Of the input or the output, whichever grows faster.
  double needed = 1;
  // No polynomial of a plausible degree is as steep.
  bool is_exponential = false;

  bool is_excessive() const;
};

// From the three largest sizes. Nothing if those are too quick to tell.
std::optional<Exponents> FitExponents(const Curve& curve);

struct Growth {
  std::string operation;
  Curve curve;
  std::optional<Exponents> exponents;
  // If not, it was still quick where the module failed or took too long.
  bool is_judged = false;
};

// One for each wanted operation that takes the family's programs. Sizes go up
// until an operation is slow enough to judge, or is plainly linear.
absl::StatusOr<std::vector<Growth>> MeasureGrowth(
    Probe& probe, const Family& family, const Wanted& wanted,
    const std::function<void(int size)>& on_size);

}  // namespace hlofuzz::timing

#endif  // HLOFUZZ_TIMING_GROWTH_GROWTH_H_
