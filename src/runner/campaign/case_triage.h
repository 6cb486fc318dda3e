#ifndef HLOFUZZ_RUNNER_CAMPAIGN_CASE_TRIAGE_H_
#define HLOFUZZ_RUNNER_CAMPAIGN_CASE_TRIAGE_H_

#include <string>

#include "runner/campaign/minimizer.h"
#include "runner/campaign/recorder.h"

namespace hlofuzz {

// Cases of a plan that failed in one way.
struct FailureGroup {
  int64_t index;  // Of the first.
  int64_t count;
  std::string id;  // Empty if the worker died before it could diagnose them.
  Failure failure;
};

// Turns the first case of each failure into a finding: confirms it in a
// fresh process, diagnoses it, reduces it and saves it. Later ones are counted.
class CaseTriage {
 public:
  CaseTriage(const Settings& settings, const Plan& plan, Results& results,
             Observer& observer);

  absl::Status Consider(FailureGroup group);

 private:
  // Returns false if a case of it must first be reduced into a finding.
  bool CountAs(const std::string& id, const FailureGroup& group);
  absl::Status Triage(const FailureGroup& group);
  bool MayInheritDamage(const Target& target, const Case& test_case) const;
  void KeepUnconfirmed(const FailureGroup& group, Case test_case);
  void CountAsSkipped(const FailureGroup& group, const char* reason);

  const Settings& settings_;
  const Plan& plan_;
  Results& results_;
  Sandbox sandbox_;
  Recorder recorder_;
  Minimizer minimizer_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_CAMPAIGN_CASE_TRIAGE_H_
