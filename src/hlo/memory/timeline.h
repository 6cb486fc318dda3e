// What one allocation holds over time, for a finding's chart.

#ifndef HLOFUZZ_HLO_MEMORY_TIMELINE_H_
#define HLOFUZZ_HLO_MEMORY_TIMELINE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace hlofuzz {

struct TimelineEntry {
  enum class Role { kOther, kVictim, kWriter };

  std::string name;
  Role role = Role::kOther;
  // The places in the schedule at which it is needed, with both ends.
  int64_t first = 0;
  int64_t last = 0;
  int64_t offset = 0;
  int64_t size = 0;
};

using Timeline = std::vector<TimelineEntry>;

// A line for each: "victim FIRST LAST OFFSET SIZE NAME".
std::string WriteTimeline(const Timeline& timeline);
// Leaves out lines of another form.
Timeline ReadTimeline(absl::string_view text);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_MEMORY_TIMELINE_H_
