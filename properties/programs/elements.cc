#include "properties/programs/elements.h"

#include <algorithm>

namespace hlofuzz {

ElementCounts::ElementCounts(const Counters& counters) {
  for (const auto& [key, count] : counters) {
    if (key[0] != kElementTable) continue;
    all += count;
    if (key[1] == kJudged) {
      judged = count;
    } else if (count > 0) {
      reasons.emplace_back(count, key[1]);
    }
  }
  std::ranges::sort(reasons, std::greater());
}

}  // namespace hlofuzz
