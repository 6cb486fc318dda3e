// The passes that a case runs: those that it names, and their prerequisites.

#ifndef HLOFUZZ_PROPERTIES_PASSES_STAGES_H_
#define HLOFUZZ_PROPERTIES_PASSES_STAGES_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/step.h"

namespace hlofuzz {

struct PassStage {
  std::string pass;
  // The name of its set of options. Empty for the usual one.
  std::string options = {};
  // It runs only to prepare the input of the next named pass.
  bool is_prerequisite = false;
  // The case has an edit "stop" before it.
  bool is_stopped = false;

  // As Program::Run takes it.
  std::string FullName() const {
    return options.empty() ? pass : pass + "/" + options;
  }
  // The edits of a case that runs it alone.
  std::vector<Step> Steps() const;
};

// An error if the case names options that the pass doesn't have.
absl::StatusOr<std::vector<PassStage>> StagesOf(const Case& test_case);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PASSES_STAGES_H_
