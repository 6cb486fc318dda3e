#include "runner/results.h"

namespace hlofuzz {

void Results::AddCases(const Target& target, int64_t count) {
  cases += count;
  cases_by_property_and_subject[{target.property->name,
                                 target.subject->name()}] += count;
}

void Results::AddSkipped(SkipCause cause, int64_t count) {
  // A subject's own words may differ with every case.
  constexpr size_t kMostCauses = 200;
  if (skipped.size() >= kMostCauses && !skipped.contains(cause))
    cause.reason = "other reasons";
  skipped[std::move(cause)] += count;
}

void Results::AddCounters(const Counters& more) {
  for (const auto& [key, amount] : more) counters[key] += amount;
  UpdateOldMembers(more);
}

int64_t Results::JudgedCases() const {
  int64_t judged = cases;
  for (const auto& [cause, count] : skipped)
    judged -= cause.is_partial ? 0 : count;
  return judged;
}

}  // namespace hlofuzz
