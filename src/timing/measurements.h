// Reads the JSON that any Google Benchmark program writes.

#ifndef HLOFUZZ_TIMING_MEASUREMENTS_H_
#define HLOFUZZ_TIMING_MEASUREMENTS_H_

#include <map>
#include <string>
#include <vector>

#include "base/status.h"

namespace hlofuzz::timing {

// kDeclared is processor time, unless the benchmark asks for another.
enum class Clock { kDeclared, kProcessor, kWall };

// One value for each repetition. A file with aggregates alone has none.
struct Series {
  std::vector<double> nanoseconds;
  std::vector<double> peak_bytes;
  // Why it failed or was skipped.
  std::string error;
};

struct Measurements {
  std::string machine;
  std::map<std::string, Series> by_name;
};

absl::StatusOr<Measurements> ReadMeasurements(absl::string_view json,
                                              const std::string& path,
                                              Clock clock = Clock::kDeclared);

// Makes one report of several, whose runs become repetitions.
absl::StatusOr<std::string> JoinReports(
    const std::vector<std::string>& reports);

}  // namespace hlofuzz::timing

#endif  // HLOFUZZ_TIMING_MEASUREMENTS_H_
