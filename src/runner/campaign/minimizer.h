#ifndef HLOFUZZ_RUNNER_CAMPAIGN_MINIMIZER_H_
#define HLOFUZZ_RUNNER_CAMPAIGN_MINIMIZER_H_

#include <functional>
#include <vector>

#include "runner/campaign/plan.h"
#include "runner/process/sandbox.h"
#include "runner/results.h"

namespace hlofuzz {

// A case that fails.
struct FailingCase {
  Target target;
  Case test_case;
  Diagnosis diagnosis;
  // What GenerateCase made it from, if it did.
  Choices tape = {};
  // A user's own names show where in their module a finding is.
  bool keeps_names = false;
};

// Makes a case as small as it can be with the same diagnosis.
class Minimizer {
 public:
  // A finding may move to one of `targets`. Each subject says in `judge`
  // which modules are valid.
  Minimizer(const Settings& settings, const std::vector<Target>& targets,
            Sandbox& judge, const Results& results, Observer& observer)
      : settings_(settings),
        targets_(targets),
        judge_(judge),
        results_(results),
        observer_(observer) {}

  // Returns false if the time limit or the user cut it short.
  bool Minimize(Sandbox& sandbox, FailingCase& failing);

  // Is told of each step, so that the best case so far can be saved.
  void OnSmaller(std::function<void(const FailingCase&)> listener) {
    on_smaller_ = std::move(listener);
  }

 private:
  class Attempt;

  const Settings& settings_;
  const std::vector<Target>& targets_;
  Sandbox& judge_;
  const Results& results_;
  Observer& observer_;
  std::function<void(const FailingCase&)> on_smaller_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_CAMPAIGN_MINIMIZER_H_
