#include "report/html/timeline.h"

#include <algorithm>
#include <ranges>

#include "absl/strings/str_format.h"
#include "report/markup.h"

namespace hlofuzz {

std::string TimelineChart(const Timeline& timeline) {
  using enum TimelineEntry::Role;
  // The plot's edges in a chart of 640 by 240.
  constexpr double kLeft = 76, kRight = 630, kTop = 10, kBottom = 204;
  if (timeline.empty()) return "";
  int64_t first = INT64_MAX, last = 0, low = INT64_MAX, high = 0;
  for (const TimelineEntry& entry : timeline) {
    first = std::min(first, entry.first);
    last = std::max(last, entry.last + 1);
    low = std::min(low, entry.offset);
    high = std::max(high, entry.offset + std::max<int64_t>(entry.size, 1));
  }
  const auto x = [&](int64_t time) {
    return kLeft + (kRight - kLeft) * static_cast<double>(time - first) /
                       static_cast<double>(last - first);
  };
  const auto y = [&](int64_t offset) {
    return kBottom - (kBottom - kTop) * static_cast<double>(offset - low) /
                         static_cast<double>(high - low);
  };
  std::string boxes, legend;
  for (const TimelineEntry::Role role : {kOther, kVictim, kWriter}) {
    for (const TimelineEntry& entry : timeline) {
      if (entry.role != role) continue;
      const char* kind = role == kVictim   ? "victim"
                         : role == kWriter ? "writer"
                                           : "other";
      const double top = y(entry.offset + entry.size);
      absl::StrAppendFormat(
          &boxes,
          R"(<rect class="%s" x="%.1f" y="%.1f" width="%.1f" height="%.1f"><title>%s: %d bytes at %d, from step %d to %d</title></rect>)",
          kind, x(entry.first), top,
          std::max(x(entry.last + 1) - x(entry.first), 2.0),
          std::max(y(entry.offset) - top, 2.0), AsMarkup(entry.name),
          entry.size, entry.offset, entry.first, entry.last);
      if (role != kOther)
        absl::StrAppendFormat(&legend, R"(<span class="%s">%s</span>%s)", kind,
                              AsMarkup(entry.name),
                              role == kVictim ? " is overwritten by " : ". ");
    }
  }
  return absl::StrFormat(
      R"(<h4>Memory</h4><figure class="timeline"><svg class="chart" viewBox="0 0 640 240" role="img" aria-label="Offsets against time">%s)"
      R"(<path d="M76 10V204H630"/><text x="70" y="18" text-anchor="end">%d</text><text x="70" y="204" text-anchor="end">%d</text>)"
      R"(<text x="70" y="110" text-anchor="end">offset</text><text x="76" y="220">%d</text><text x="630" y="220" text-anchor="end">%d</text>)"
      R"(<text x="353" y="228" text-anchor="middle">step of the schedule</text></svg>)"
      R"(<figcaption>%sEach box is a value, for as long as it is needed.</figcaption></figure>)",
      boxes, high, low, first, last - 1, legend);
}

}  // namespace hlofuzz
