#include "properties/programs/trials.h"

namespace hlofuzz {

Trials::Trials(const Module& module, const ArgumentSets& sets, Compare compare,
               double& steps) {
  // Most programs that can't be judged on one set of arguments can't on any.
  constexpr int kMostSkippedSets = 8;
  if (sets.size() == 0 || steps > kStepsOfCase) {
    if (sets.size() > 0)
      reason = "the case has taken all the steps that it may";
    CountUnjudged(module, reason, counters);
  }
  for (int set = 0; set < sets.size() && !verdict && steps <= kStepsOfCase &&
                    (has_compared || set < kMostSkippedSets);
       ++set) {
    arguments = sets[set];
    for (const Array& argument : arguments)
      steps += static_cast<double>(argument.elements.size());
    Outcome outcome = compare(arguments, steps);
    for (const auto& [key, count] : outcome.counters) counters[key] += count;
    has_compared |= outcome.ok();
    if (outcome.ok()) {
      verdict = *std::move(outcome);
      continue;
    }
    reason = outcome.SkipReason();
    if (outcome.counters.empty()) CountUnjudged(module, reason, counters);
  }
}

}  // namespace hlofuzz
