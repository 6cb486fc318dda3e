// From a user's program to its verdict.

#ifndef HLOFUZZ_MODELS_EXAMINATION_H_
#define HLOFUZZ_MODELS_EXAMINATION_H_

#include "models/arguments.h"
#include "models/judge.h"
#include "runner/campaign/minimizer.h"

namespace hlofuzz::models {

struct UserProgram {
  std::string path;
  Program program;
  // For the first parameters. The others, and those with none, are drawn.
  std::vector<std::optional<PackedArray>> arguments = {};
  // Their file, or empty if all are drawn.
  std::string source_of_arguments = {};
  // If it is from a dump: the files of that compilation.
  std::vector<std::string> dump = {};
};

class Examination {
 public:
  // The subject has a FrontEnd.
  Examination(const UserProgram& user, const Subject& subject,
              absl::Time deadline, const Settings& settings, Results& results,
              Observer& observer);

  // Judges the program. If it is wrong, this gives a small case that shows it,
  // where there is one.
  std::optional<FailingCase> FindFailure();
  // That, and then it reduces and records the finding. `others` are more
  // releases to try it on.
  ProgramVerdict Run(absl::Span<const std::shared_ptr<const Subject>> others);

  // After FindFailure, as far as that goes.
  const ProgramVerdict& verdict() const { return verdict_; }
  const Invocation& invocation() const { return invocation_; }

 private:
  Invocation InvocationOf(Style style) const;
  absl::StatusOr<Judgement> JudgeOnSomeArguments();
  void RecordFinding(FailingCase failing);
  void RecordWithoutCase(const std::string& id, Failure failure,
                         std::string note);
  std::string SourceLineOf(const Module& part, const Failure& failure) const;

  const UserProgram& user_;
  const Subject& subject_;
  const absl::Time deadline_;
  const Settings& settings_;
  Results& results_;
  Observer& observer_;
  const Runner::Progress progress_;
  Runner runner_;
  Sandbox sandbox_;
  // The last one that was judged.
  Invocation invocation_;
  std::optional<Fault> fault_;
  ProgramVerdict verdict_;
};

}  // namespace hlofuzz::models

#endif  // HLOFUZZ_MODELS_EXAMINATION_H_
