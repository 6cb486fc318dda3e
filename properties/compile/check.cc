// On a module that a front end may send, the compiler gives a program or
// declines. The program gives the reference's values on a first call and a
// second, and leaves its arguments as they were.

#include "properties/compile/check.h"

#include "absl/strings/match.h"
#include "base/limits.h"
#include "base/text.h"
#include "generators/compile/steps.h"
#include "hlo/opcodes.h"
#include "hlo/text/format.h"
#include "properties/compile/batch.h"
#include "properties/compile/blame.h"
#include "properties/compile/expected.h"
#include "properties/compile/options.h"
#include "properties/deaths.h"
#include "properties/programs/comparison.h"
#include "properties/programs/stages.h"
#include "subject/loader.h"

namespace hlofuzz {

namespace {

class CompilerRun {
 public:
  CompilerRun(const Subject& subject, const Case& test_case)
      : subject_(subject), case_(test_case), sets_(test_case) {}

  // In a batch, a failure's stage doesn't matter yet.
  Outcome Check(bool screens, bool blames) {
    HLOFUZZ_ASSIGN_OR_RETURN(const CompileOptions options, OptionsOf(case_));
    if (absl::Status sendable =
            CheckIsFrontEndProgram(case_.module, /*is_sharded=*/false);
        !sendable.ok())
      return ParseOnly(sendable);
    HLOFUZZ_RETURN_IF_ERROR(sets_.Interpret(case_.module));
    HLOFUZZ_ASSIGN_OR_RETURN(
        compilation_, subject_.Need<Compiler>().Take(case_.module, options));
    Outcome outcome = CatchDriverDeath(
        [&] { return screens && PassesScreen() ? kPassed : Run(); });
    if (outcome.failure() != nullptr && blames)
      HLOFUZZ_RETURN_IF_ERROR(Blame(**outcome));
    return sets_.Finish(std::move(outcome));
  }

 private:
  // The parser takes any module, and must survive it.
  absl::Status ParseOnly(absl::Status why) const {
    const auto* loader = subject_.Get<Loader>();
    if (loader != nullptr)
      loader->FromText(WriteLoadableText(case_.module)).IgnoreError();
    return why;
  }

  bool PassesScreen() {
    const absl::StatusOr<std::string> text = compilation_->Optimize();
    const Untimed untimed;
    const absl::StatusOr<Module> optimized =
        text.ok() ? ReadPrinted(*text, "") : text.status();
    if (!optimized.ok()) return false;
    std::vector<Outcome> outcomes;
    for (size_t set = 0; set < sets_.size(); ++set) {
      double steps = 0;
      const auto run =
          InterpretCounting(*optimized, sets_.arguments()[set], steps);
      if (!run.ok() || !run->uninterpreted.empty()) return false;
      outcomes.push_back(CompareRuns(sets_.expected(set), *run,
                                     kWrongCompiledValue, kWrongCompiledValue));
      if (outcomes.back().failure() != nullptr) return false;
    }
    for (Outcome& outcome : outcomes) sets_.TakeIn(std::move(outcome));
    return true;
  }

  Outcome Run() {
    const absl::StatusOr<std::vector<Call>> calls =
        compilation_->Run(sets_.arguments());
    error_ = std::string(calls.status().message());
    if (!calls.ok()) return OutcomeOfCompileError(calls.status());
    const Untimed untimed;
    for (size_t set = 0; set < sets_.size(); ++set) {
      const Call &first = (*calls)[2 * set], &second = (*calls)[2 * set + 1];
      Verdict verdict = sets_.TakeIn(CompareResults(
          sets_.expected(set), first.results, kWrongCompiledValue));
      if (!verdict && !second.changed_arguments.empty()) {
        const int changed = second.changed_arguments[0];
        verdict = Failure(kChangesArgument, "the same arguments",
                          absl::StrCat("argument ", changed, " has changed"));
      }
      if (!verdict) {
        verdict = CompareResults(sets_.expected(set), second.results,
                                 kWrongSecondCall)
                      .value_or(kPassed);
      }
      if (!verdict) continue;
      const auto [unused, result, position] = verdict->element;
      if (verdict->rule == kWrongCompiledValue.id &&
          result < std::ssize(first.results) &&
          position < std::ssize(first.results[result].elements))
        NoteIfNan(first.results[result].elements[position], *verdict);
      sets_.NoteFailure(set, *verdict);
      failing_set_ = set;
      return verdict;
    }
    return kPassed;
  }

  absl::Status Blame(Failure& failure) const {
    if (!failing_set_)
      return BlameStop(*compilation_, case_.module, error_, failure);
    const auto run_stage = [&](const Module& module, bool,
                               const values::Budget& budget) {
      return values::Interpret(module, sets_.arguments()[*failing_set_],
                               budget);
    };
    return BlameValue(*compilation_, case_.module,
                      sets_.expected(*failing_set_), run_stage, failure);
  }

  const Subject& subject_;
  const Case& case_;
  ExpectedRuns sets_;
  std::unique_ptr<Compilation> compilation_;
  std::optional<size_t> failing_set_;
  std::string error_;
};

Outcome CheckAlone(const Subject& subject, const Case& program, bool screens) {
  Outcome outcome = CatchDriverDeath(
      [&] { return CompilerRun(subject, program).Check(screens, true); });
  CountProgram(kCompileTable, screens, outcome);
  return outcome;
}

// If a batch doesn't pass, its programs are judged one by one.
Outcome CheckBatch(const Subject& subject, const Case& batch, bool screens) {
  const std::vector<Case> programs = ProgramsOfBatch(batch);
  if (programs.empty()) return CheckAlone(subject, batch, screens);
  Outcome whole = CatchDriverDeath(
      [&] { return CompilerRun(subject, batch).Check(screens, false); });
  if (whole.kind() == Outcome::Kind::kPassed) {
    whole.counters[{kCompileTable, screens ? "optimized" : "run",
                    kProgramsColumn}] = std::ssize(programs);
    return whole;
  }
  Outcome all = kPassed;
  bool has_judged = false;
  for (const Case& program : programs) {
    Outcome one = CheckAlone(subject, program, screens);
    if (!one.ok() && !IsSkip(one.status())) return one;
    for (const auto& [key, count] : all.counters) one.counters[key] += count;
    if (one.failure() != nullptr) {
      if (!(*one)->narrowed)
        (*one)->narrowed = std::make_shared<const Case>(program);
      return one;
    }
    all.counters = one.counters;
    has_judged |= one.ok();
    if (one.kind() == Outcome::Kind::kSkipped)
      all.unjudged.push_back({"", one.SkipReason()});
  }
  if (whole.failure() != nullptr) {
    // The programs fail only together.
    Case together = batch;
    std::erase(together.steps, Step{verb::kBatch});
    Outcome again = CheckAlone(subject, together, screens);
    if (again.failure() != nullptr && !(*again)->narrowed)
      (*again)->narrowed = std::make_shared<const Case>(together);
    return again;
  }
  if (has_judged) return all;
  Outcome none = Skip(all.SkipReason());
  none.counters = std::move(all.counters);
  return none;
}

}  // namespace

void CountProgram(const char* table, bool is_screened, Outcome& outcome) {
  ++outcome.counters[{table,
                      !outcome.ok()       ? "skipped"
                      : outcome.failure() ? "failed"
                      : is_screened       ? "optimized"
                                          : "run",
                      kProgramsColumn}];
}

Outcome CheckCompiledValues(const Subject& subject, const Case& test_case) {
  return CheckBatch(subject, test_case, /*screens=*/false);
}

Outcome CheckOptimizedValues(const Subject& subject, const Case& test_case) {
  return CheckBatch(subject, test_case, /*screens=*/true);
}

}  // namespace hlofuzz
