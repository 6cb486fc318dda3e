#include "hlo/memory/timeline.h"

#include <algorithm>
#include <array>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "hlo/memory/plan.h"

namespace hlofuzz {

namespace {

constexpr std::array<absl::string_view, 3> kRoleNames = {"other", "victim",
                                                         "writer"};

}  // namespace

std::string WriteTimeline(const Timeline& timeline) {
  std::string text;
  for (const TimelineEntry& entry : timeline) {
    absl::StrAppendFormat(&text, "%s %d %d %d %d %s\n",
                          kRoleNames[static_cast<int>(entry.role)], entry.first,
                          entry.last, entry.offset, entry.size, entry.name);
  }
  return text;
}

Timeline ReadTimeline(absl::string_view text) {
  Timeline timeline;
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    const std::vector<absl::string_view> words =
        absl::StrSplit(line, absl::MaxSplits(' ', 5));
    const auto role = std::ranges::find(kRoleNames, words[0]);
    if (words.size() != 6 || role == kRoleNames.end()) continue;
    TimelineEntry entry = {
        std::string(words[5]),
        static_cast<TimelineEntry::Role>(role - kRoleNames.begin())};
    bool is_valid = true;
    int next = 1;
    for (int64_t* number :
         {&entry.first, &entry.last, &entry.offset, &entry.size})
      is_valid &= absl::SimpleAtoi(words[next++], number) && *number >= 0 &&
                  *number < kMostPlannedBytes;
    if (is_valid && entry.first <= entry.last)
      timeline.push_back(std::move(entry));
  }
  return timeline;
}

}  // namespace hlofuzz
