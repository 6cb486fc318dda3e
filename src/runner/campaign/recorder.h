#ifndef HLOFUZZ_RUNNER_CAMPAIGN_RECORDER_H_
#define HLOFUZZ_RUNNER_CAMPAIGN_RECORDER_H_

#include <string>

#include "runner/campaign/minimizer.h"
#include "runner/campaign/plan.h"
#include "runner/results.h"

namespace hlofuzz {

// Enters findings in the results, once for each id, and saves them.
class Recorder {
 public:
  // `source` is the user's file that the cases come from, if any.
  Recorder(const Settings& settings, Results& results, Observer& observer,
           std::string source = "")
      : settings_(settings),
        results_(results),
        observer_(observer),
        source_(std::move(source)) {}

  // These give null if there is none.
  Finding* FindingNamed(const std::string& id);
  // The same for a case that isn't reduced yet. A wrong value is put down to a
  // finding only if the pass rewrote all of that one's opcodes here too.
  Finding* FindingLike(const std::string& id, const Failure& failure);
  const KnownDefect* DefectNamed(const std::string& id) const;

  // Where a finding's reproducer is saved.
  std::string PathOf(const std::string& id) const;

  Finding Describe(FailingCase failing) const;
  // With the corpus's own example.
  static Finding Describe(const KnownDefect& defect);

  // A reduced finding takes the place of the corpus's example.
  void Record(Finding finding, int64_t count);
  void Count(Finding& finding, int64_t count);

 private:
  const Settings& settings_;
  Results& results_;
  Observer& observer_;
  std::string source_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_CAMPAIGN_RECORDER_H_
