#ifndef HLOFUZZ_RUNNER_SANDBOX_H_
#define HLOFUZZ_RUNNER_SANDBOX_H_

#include <string>
#include <vector>

#include "runner/worker.h"
#include "triage/diagnosis.h"

namespace hlofuzz {

// Runs single cases in a worker. Each travels as the text of a reproducer, so
// what fails here fails again when its file is replayed.
class Sandbox {
 public:
  Sandbox(std::vector<const Subject*> subjects, Limits limits);

  // The worker's death is a failure like any other.
  Outcome Run(const Target& target, const Case& test_case);
  // Subject::Validate.
  absl::Status Validate(const Subject& subject, const Module& module);

 private:
  Outcome Ask(const Reproducer& reproducer, bool validate_only);

  Worker worker_;
};

// Subject::Admit in a process of its own, since XLA aborts on some invalid
// modules.
absl::StatusOr<std::vector<std::string>> AdmitSafely(const Subject& subject,
                                                     Module& module,
                                                     const std::string& source,
                                                     Limits limits);

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_SANDBOX_H_
