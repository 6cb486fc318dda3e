#ifndef HLOFUZZ_RUNNER_INVESTIGATOR_H_
#define HLOFUZZ_RUNNER_INVESTIGATOR_H_

#include <optional>
#include <string>

#include "runner/plan.h"
#include "runner/results.h"
#include "runner/sandbox.h"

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
  struct Suspect {
    int64_t index;
    Target target;
    Case test_case;
    Choices tape;
    Diagnosis diagnosis;
  };

  Finding* FindingNamed(const std::string& id);
  void Count(Finding& finding, int64_t count);
  bool NeedsReducing(const KnownDefect* defect, int64_t index) const;
  const KnownDefect* DefectNamed(const std::string& id) const;
  absl::Status Investigate(const Sighting& sighting);
  void KeepUnconfirmed(const Sighting& sighting, Case test_case);
  // Nothing if the case passes or doesn't apply.
  std::optional<Diagnosis> Examine(Sandbox& sandbox, const Target& target,
                                   const Case& test_case);
  // Returns false if the time limit cut it short.
  bool Minimize(Sandbox& sandbox, Suspect& suspect);
  // Moves to a simpler property, if that shows the failure too.
  bool Retarget(Sandbox& sandbox, Suspect& suspect);
  Finding Describe(const Target& target, const Diagnosis& diagnosis,
                   Case test_case) const;
  void Record(Finding finding, int64_t count);

  const Settings& settings_;
  const Plan& plan_;
  Results& results_;
  Observer& observer_;
  Sandbox sandbox_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_INVESTIGATOR_H_
