// Measures two builds in turns, so that a machine's drift hits both alike.

#ifndef HLOFUZZ_TIMING_INTERLEAVER_H_
#define HLOFUZZ_TIMING_INTERLEAVER_H_

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "timing/gate.h"

namespace hlofuzz::timing {

struct Interleaving {
  // Each is an hlofuzz-bench: the baseline, and then the one to judge.
  std::array<std::string, 2> programs;
  std::vector<std::string> arguments;
  int rounds = 10;
  Clock clock = Clock::kDeclared;
  Thresholds thresholds;
  std::function<void(absl::string_view)> on_progress;
};

struct Report {
  std::string json;
  Measurements measurements;
};

// Gives each program's report. A benchmark that looks slower after the rounds
// gets twice as many again, which settles it either way.
absl::StatusOr<std::array<Report, 2>> Interleave(const Interleaving& plan);

}  // namespace hlofuzz::timing

#endif  // HLOFUZZ_TIMING_INTERLEAVER_H_
