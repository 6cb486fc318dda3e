#ifndef HLOFUZZ_RUNNER_CAMPAIGN_CAMPAIGN_H_
#define HLOFUZZ_RUNNER_CAMPAIGN_CAMPAIGN_H_

#include "runner/campaign/plan.h"
#include "runner/results.h"

namespace hlofuzz {

// Runs a plan's cases in worker processes, and adds to `results`. Failures are
// looked at in the order of their cases, so the findings don't depend on the
// number of jobs. An error is a fault of the harness.
absl::Status RunCampaign(const Settings& settings, const Plan& plan,
                         Results& results, Observer& observer);

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_CAMPAIGN_CAMPAIGN_H_
