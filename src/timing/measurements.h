// Reads the JSON that any Google Benchmark program writes.

#ifndef HLOFUZZ_TIMING_MEASUREMENTS_H_
#define HLOFUZZ_TIMING_MEASUREMENTS_H_

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/types/span.h"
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

// One repetition, for a report that we write ourselves.
struct Repetition {
  std::string name;
  double processor_seconds = 0;
  double wall_seconds = 0;
  std::optional<int64_t> bytes = std::nullopt;
  // If set, it has no figures.
  std::string error = {};
};

// As Google Benchmark would. `subject` describes what was measured.
std::string WriteReport(absl::Span<const Repetition> repetitions,
                        const std::string& subject);

// Makes one report of several, whose runs become repetitions.
absl::StatusOr<std::string> JoinReports(
    const std::vector<std::string>& reports);

}  // namespace hlofuzz::timing

#endif  // HLOFUZZ_TIMING_MEASUREMENTS_H_
