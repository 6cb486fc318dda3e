#ifndef HLOFUZZ_RUNNER_FUZZING_ARTIFACTS_H_
#define HLOFUZZ_RUNNER_FUZZING_ARTIFACTS_H_

#include <memory>
#include <optional>
#include <string>

#include "runner/campaign/minimizer.h"
#include "runner/campaign/recorder.h"
#include "runner/fuzzing/fuzzers.h"

namespace hlofuzz {

// Turns a fuzzer's raw inputs into reduced findings. Where the subject as
// released shows a failure too, the finding is about that.
class ArtifactTriage {
 public:
  ArtifactTriage(const Settings& settings, Fuzzers& fuzzers, Results& results,
                 Observer& observer);

  // Returns the id of its finding, or an empty text if the input passes. The
  // caller counts the finding's cases.
  absl::StatusOr<std::string> Consider(const Target& target,
                                       absl::string_view input);

  // Of the last input that gave no finding: why it wasn't judged, if it wasn't.
  const Outcome& last_outcome() const { return last_outcome_; }

  Sandbox& released() { return released_; }
  // Builds the fuzzers if need be.
  absl::StatusOr<Sandbox*> Sanitized(const Target& target);

 private:
  struct Judgement {
    std::optional<Diagnosis> diagnosis;
    // Where it was made.
    Sandbox* sandbox;
  };

  absl::StatusOr<Judgement> Judge(const Target& target, const Case& test_case);
  // From an earlier campaign into the same folder.
  std::optional<FailingCase> SavedExample(const std::string& id,
                                          const Target& target,
                                          Sandbox& sandbox);
  void CompareWithRelease(const Target& target, Finding& finding);

  const Settings& settings_;
  Fuzzers& fuzzers_;
  const std::vector<Target> no_other_targets_;
  Sandbox released_;
  // By the program that has their targets.
  std::map<std::string, std::unique_ptr<Sandbox>> sanitized_;
  Outcome last_outcome_;
  Recorder recorder_;
  Minimizer minimizer_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_FUZZING_ARTIFACTS_H_
