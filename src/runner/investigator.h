#ifndef HLOFUZZ_RUNNER_INVESTIGATOR_H_
#define HLOFUZZ_RUNNER_INVESTIGATOR_H_

#include <string>

#include "runner/ledger.h"
#include "runner/minimizer.h"

namespace hlofuzz {

// Cases of a plan that failed in one way.
struct Sighting {
  int64_t index;  // Of the first.
  int64_t count;
  std::string id;  // Empty if the worker died before it could diagnose them.
  Failure failure;
};

// Turns the first sighting of each failure into a finding: confirms it in a
// fresh process, diagnoses it, reduces it and saves it. Later ones are counted.
class Investigator {
 public:
  Investigator(const Settings& settings, const Plan& plan, Results& results,
               Observer& observer);

  absl::Status Consider(Sighting sighting);

 private:
  // Returns false if the sighting must first be reduced into a finding.
  bool CountAs(const std::string& id, const Sighting& sighting);
  absl::Status Investigate(const Sighting& sighting);
  void KeepUnconfirmed(const Sighting& sighting, Case test_case);

  const Settings& settings_;
  const Plan& plan_;
  Results& results_;
  Sandbox sandbox_;
  Ledger ledger_;
  Minimizer minimizer_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_INVESTIGATOR_H_
