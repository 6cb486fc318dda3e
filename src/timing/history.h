// A file that gains one line for each run of the benchmarks.

#ifndef HLOFUZZ_TIMING_HISTORY_H_
#define HLOFUZZ_TIMING_HISTORY_H_

#include <string>
#include <vector>

#include "timing/gate.h"

namespace hlofuzz::timing {

inline constexpr int kHistoryVersion = 1;

struct HistoryEntry {
  std::string commit;
  std::string date;
  Measurements measurements;
};

absl::StatusOr<std::vector<HistoryEntry>> ReadHistory(absl::string_view text,
                                                      const std::string& path);

// Creates the file if need be. What it holds stays, byte for byte.
absl::Status AppendToHistory(const std::string& path,
                             const HistoryEntry& entry);

// Where one benchmark on one machine moved to another level.
struct HistoryStep {
  std::string name;
  bool is_of_memory = false;
  // The first entry of the new level, and the one before it in the series.
  size_t entry = 0;
  size_t previous = 0;
  double ratio = 1;
  // If not, it is the latest entry, and may yet prove a spike.
  bool has_lasted = false;
};

// In the order of their entries.
std::vector<HistoryStep> FindSteps(const std::vector<HistoryEntry>& history,
                                   Thresholds thresholds);

}  // namespace hlofuzz::timing

#endif  // HLOFUZZ_TIMING_HISTORY_H_
