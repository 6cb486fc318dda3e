// Decides whether a change made benchmarks worse.

#ifndef HLOFUZZ_TIMING_GATE_H_
#define HLOFUZZ_TIMING_GATE_H_

#include <optional>
#include <string>
#include <vector>

#include "timing/measurements.h"

namespace hlofuzz::timing {

// The chance of any false alarm in one comparison, before the threshold.
inline constexpr double kAlpha = 0.05;

// The largest rises that pass, as fractions.
struct Thresholds {
  double time = 0.10;
  double memory = 0.05;
};

struct Change {
  enum class Time {
    kSame,
    kSlower,
    kFaster,
    kTooFewRepetitions,
    kMissing,
    kAdded
  };

  std::string name;
  Time time = Time::kSame;
  // After over before, where both were measured.
  std::optional<double> time_ratio;
  std::optional<double> memory_ratio;
  double chance = 1;
  bool takes_more_memory = false;
  std::string error;  // Of one that is missing because it failed.

  bool is_regression() const {
    return time == Time::kSlower || time == Time::kMissing || takes_more_memory;
  }
  // Then more repetitions are worth their time.
  bool MayRegress(Thresholds thresholds) const {
    return time_ratio > 1 + thresholds.time / 2 ||
           (memory_ratio > 1 + thresholds.memory && !takes_more_memory);
  }
};

struct Comparison {
  enum class Verdict { kPass, kRegression, kNone };

  std::vector<Change> changes;
  // On each side, for this many benchmarks.
  int repetitions_needed = 0;

  Verdict verdict() const;
};

// The fewest on each side with which one of so many benchmarks can stand out.
int RepetitionsNeeded(size_t benchmarks);

Comparison Compare(const Measurements& before, const Measurements& after,
                   Thresholds thresholds);

}  // namespace hlofuzz::timing

#endif  // HLOFUZZ_TIMING_GATE_H_
