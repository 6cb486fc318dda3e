// The count of the elements that were really compared, for every report.

#ifndef HLOFUZZ_PROPERTIES_PROGRAMS_ELEMENTS_H_
#define HLOFUZZ_PROPERTIES_PROGRAMS_ELEMENTS_H_

#include "properties/outcome.h"

namespace hlofuzz {

// Its rows are kJudged, and the reasons why other elements weren't.
inline constexpr char kElementTable[] = "elements";
inline constexpr char kElementColumn[] = "count";
inline constexpr char kJudged[] = "judged";

inline Counters::key_type ElementKey(std::string row) {
  return {kElementTable, std::move(row), kElementColumn};
}

struct ElementCounts {
  explicit ElementCounts(const Counters& counters);

  int64_t judged = 0;
  int64_t all = 0;
  // The commonest first.
  std::vector<std::pair<int64_t, std::string>> reasons;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PROGRAMS_ELEMENTS_H_
