#ifndef HLOFUZZ_RUNNER_PROCESS_SANDBOX_H_
#define HLOFUZZ_RUNNER_PROCESS_SANDBOX_H_

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runner/process/worker.h"
#include "triage/diagnosis.h"

namespace hlofuzz {

namespace messages {
class Reply;
class Request;
}  // namespace messages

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
  // For a case that has just failed here. Nothing if the user interrupts.
  std::optional<Diagnosis> Diagnose(absl::Span<const KnownDefect> known,
                                    const Target& target, const Case& test_case,
                                    Failure failure);
  // Both of those, for callers that only look for a failure. So nothing doesn't
  // mean that the case passes.
  std::optional<Diagnosis> Examine(absl::Span<const KnownDefect> known,
                                   const Target& target, const Case& test_case);

  // The subject's Verifier, if it has one. A document needn't be valid.
  absl::Status Validate(const Subject& subject, const Module& module);
  absl::Status Validate(const Subject& subject, const Case& test_case);
  absl::StatusOr<std::vector<std::string>> Adapt(const Subject& subject,
                                                 Module& module,
                                                 const std::string& source);

  // The subject's Evaluator, on the arguments that the case holds.
  absl::StatusOr<std::vector<Array>> Evaluate(const Subject& subject,
                                              const Case& test_case);

  // With an overlay: the command that serves the released XLA, or else none.
  // That one then says what is valid, and must share a failure for it to be
  // known.
  void CompareWith(const std::vector<std::string>& release);
  HLOFUZZ_OLD_METHOD(ValidateIn, CompareWith)

  // Answers the Sandbox that started this program, until that ends.
  void Serve();

 private:
  // A worker's death is its failure, and the supervisor's own error its status.
  messages::Reply Ask(const messages::Request& request);

  Worker worker_;
  std::unique_ptr<Sandbox> release_;
};

// As a fuzz target's program spells them.
void AddLimitFlags(Limits limits, std::vector<std::string>& flags);

// The command for a Sandbox in a fuzz target's program.
std::vector<std::string> SanitizedServer(const std::string& program,
                                         Limits limits);

// Null if the sandbox is.
CaseRunner RunnerOn(Sandbox* sandbox, const Target& target);

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_PROCESS_SANDBOX_H_
