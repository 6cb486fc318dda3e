#ifndef HLOFUZZ_RUNNER_SANDBOX_H_
#define HLOFUZZ_RUNNER_SANDBOX_H_

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runner/worker.h"
#include "triage/diagnosis.h"

namespace hlofuzz {

// Runs single cases in a worker. Each travels as the text of a reproducer, so
// what fails here fails again when its file is replayed.
class Sandbox {
 public:
  using Checker = Outcome (*)(const Target&, const Case&);

  Sandbox(std::vector<const Subject*> subjects, Limits limits,
          Checker check = RunProperty);
  // In another program, such as one with sanitizers, which must call Serve.
  explicit Sandbox(std::vector<std::string> command);

  // The worker's death is a failure like any other.
  Outcome Run(const Target& target, const Case& test_case);
  // Runs and diagnoses. Nothing if the case passes or doesn't apply.
  std::optional<Diagnosis> Examine(absl::Span<const KnownDefect> known,
                                   const Target& target, const Case& test_case);
  // Subject::Validate. A document needn't be valid.
  absl::Status Validate(const Subject& subject, const Module& module);
  absl::Status Validate(const Subject& subject, const Case& test_case);

  // Leaves Validate to another program, if there is a command: a patched XLA is
  // no judge of what is valid.
  void ValidateIn(const std::vector<std::string>& command);

  // Answers the Sandbox that started this program, until that ends.
  void Serve();

 private:
  Outcome Ask(const Reproducer& reproducer, bool validate_only);
  absl::StatusOr<std::string> Exchange(absl::string_view request);

  Worker worker_;
  std::unique_ptr<Sandbox> judge_;
};

// Subject::Admit in a process of its own, since XLA aborts on some invalid
// modules.
absl::StatusOr<std::vector<std::string>> AdmitSafely(const Subject& subject,
                                                     Module& module,
                                                     const std::string& source,
                                                     Limits limits);

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_SANDBOX_H_
