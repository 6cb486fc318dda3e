#ifndef HLOFUZZ_RUNNER_FUZZING_CAMPAIGN_H_
#define HLOFUZZ_RUNNER_FUZZING_CAMPAIGN_H_

#include <optional>
#include <string>
#include <vector>

#include "runner/campaign/plan.h"
#include "runner/fuzzing/corpus.h"
#include "runner/results.h"

namespace hlofuzz {

struct FuzzPlan {
  std::vector<Target> targets;
  InputFolder seeds;
  uint64_t seed = 0;
  // Every target gets one turn, even past the time.
  absl::Duration time = absl::InfiniteDuration();
  // For each target, counting the inputs that it starts from.
  std::optional<int64_t> executions;
  bool mutates_bytes_only = false;
};

// Gives the targets turns as libFuzzer processes, and triages what they save.
// All of a campaign is in the output folder at every moment, so the next one
// goes on from wherever this one ends.
absl::Status RunFuzzCampaign(const Settings& settings, const FuzzPlan& plan,
                             Fuzzers& fuzzers, Results& results,
                             Observer& observer);

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_FUZZING_CAMPAIGN_H_
