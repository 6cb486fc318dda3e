// On a valid module a pass succeeds. Its output is valid, and has the same
// shape, effects and values. If it says that it changed nothing, it didn't.

#include "properties/passes/pipeline.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "generators/passes/steps.h"
#include "hlo/opcodes.h"
#include "hlo/text/format.h"
#include "properties/passes/plain_program.h"
#include "properties/passes/stages.h"
#include "properties/passes/values.h"
#include "properties/programs/stages.h"
#include "properties/programs/trials.h"
#include "properties/session.h"
#include "reference/effects.h"

namespace hlofuzz {
namespace {

constexpr Rule kPassFails = {"pass-fails", "a pass succeeds on a valid module"};
constexpr Rule kInvalidOutput = {
    "invalid-output", "a pass leaves a module that XLA's verifier accepts"};
constexpr Rule kChangesShape = {
    "changes-entry-shape",
    "a pass keeps the shapes of the entry's parameters and result"};
constexpr Rule kHidesChange = {"hides-change",
                               "a pass that reports no change has made none"};

constexpr Rule kStopped = {"stopped", "a case has no edit 'stop'"};

class Pipeline {
 public:
  Pipeline(const Subject& subject, const Case& test_case, ArgumentSets sets)
      : subject_(subject),
        case_(test_case),
        sets_(sets),
        has_effects_(std::ranges::any_of(test_case.module.instructions,
                                         reference::HasSideEffect)) {}

  Outcome Run() {
    Outcome outcome = RunEach();
    outcome.counters = std::move(counters_);
    if (outcome.failure() == nullptr) outcome.unjudged = std::move(unjudged_);
    return outcome;
  }

 private:
  Outcome RunEach() {
    HLOFUZZ_ASSIGN_OR_RETURN(auto loaded, Load(case_.module));
    before_.emplace(std::move(loaded));
    HLOFUZZ_ASSIGN_OR_RETURN(const auto stages, StagesOf(case_));
    for (const PassStage& stage : stages) {
      if (stage.is_stopped)
        return Blame(stage, Failure(kStopped, "", "nothing"));
      Count(stage, "programs");
      Outcome ran = stage.pass == kCommandPass ? RunCommand() : RunPass(stage);
      if (IsSkip(ran.status())) {
        // The next pass would get an input that it isn't promised.
        if (stage.is_prerequisite) return ran;
        // The later ones may still fail.
        skipped_.Update(ran.status());
        continue;
      }
      HLOFUZZ_ASSIGN_OR_RETURN(Verdict verdict, std::move(ran));
      if (after_ && after_->text() == before_->text()) after_.reset();
      if (verdict || after_) Count(stage, "changed");
      if (!verdict && after_) verdict = Compare(stage);
      if (verdict) {
        Count(stage, "failed");
        return Blame(stage, *std::move(verdict));
      }
      if (after_) {
        if (stage.is_prerequisite && !unprepared_) unprepared_ = InputOfStage();
        before_ = std::exchange(after_, std::nullopt);
        is_changed_ = true;
      }
      if (!stage.is_prerequisite) unprepared_.reset();
    }
    HLOFUZZ_RETURN_IF_ERROR(skipped_);
    return kPassed;
  }

  void Count(const PassStage& stage, const char* column) {
    if (!stage.is_prerequisite) ++counters_[{kPassTable, stage.pass, column}];
  }

  std::optional<Module> InputOfStage() {
    if (before_->graph() == nullptr) return std::nullopt;
    return is_changed_ ? *before_->graph() : case_.module;
  }

  // These two set `after_` if there is something to compare.
  Outcome RunPass(const PassStage& stage) {
    const std::string& pass = stage.pass;
    const PassInfo* info = FindPass(pass);
    if (info == nullptr)
      return Invalid("this program has no pass named '", OneLine(pass, 80),
                     "'");
    if (!info->TakesFusions() &&
        (absl::StrContains(before_->text(), " fusion(") ||
         absl::StrContains(before_->text(), "control-predecessors=")))
      return Skip("the pass runs before there are fusions or control edges");
    std::unique_ptr<Program> program = before_->program().Clone();
    const absl::StatusOr<bool> changed = program->Run(stage.FullName());
    // That is how a pass declines.
    if (absl::IsUnimplemented(changed.status()))
      return Skip(pass, " declined the program");
    if (!changed.ok())
      return FailureOfError(kPassFails, "success", changed.status());
    if (!*changed) {
      // A clone needn't print as its original does.
      const std::string text = program->Print();
      return text == before_->text() ||
                     text == before_->program().Clone()->Print()
                 ? kPassed
                 : Failure(kHidesChange, "it returns true, or changes nothing",
                           "it changes the module and returns false");
    }
    if (const absl::Status valid = program->Verify(); !valid.ok()) {
      return FailureOfError(kInvalidOutput, "a valid module", valid);
    }
    after_.emplace(std::move(program));
    return kPassed;
  }

  Outcome RunCommand() {
    const auto* command = subject_.Get<CommandPass>();
    if (command == nullptr) return Invalid(kNeedsCommand);
    const Module* input = is_changed_ ? before_->graph() : &case_.module;
    if (input == nullptr) return Skip(kUnreadablePrint);
    const absl::StatusOr<std::string> printed = command->run(WriteText(*input));
    if (absl::IsAborted(printed.status()))
      return FailureOfError(kPassFails, "exit status 0", printed.status());
    HLOFUZZ_RETURN_IF_ERROR(printed.status());
    absl::StatusOr<Module> output = ReadPrinted(*printed, "its output");
    if (!output.ok())
      return Failure(kInvalidOutput, "HLO text",
                     std::string(output.status().message()));
    // XLA's parser makes up values for those.
    has_lost_values_ |= HasElidedConstant(*input) || HasElidedConstant(*output);
    auto program = Load(*output);
    // It may be from a newer XLA.
    if (const auto* verifier = subject_.Get<Verifier>();
        !program.ok() && verifier != nullptr &&
        verifier->Adapt(*output, "").ok())
      program = Load(*output);
    if (!program.ok())
      return FailureOfError(kInvalidOutput, "a valid module", program.status());
    after_.emplace(*std::move(program));
    return kPassed;
  }

  Verdict Compare(const PassStage& stage) {
    const std::string old_shape = before_->program().Signature(),
                      shape = after_->program().Signature();
    if (shape != old_shape && !shape.empty() && !old_shape.empty())
      return Failure(kChangesShape, old_shape, shape);
    // A text lists predecessors first. The verifier overlooks an instruction
    // that is ordered after itself.
    if (before_->graph() != nullptr && after_->graph() == nullptr &&
        absl::StrContains(after_->why_unread().message(),
                          "no instruction named")) {
      Failure failure(kInvalidOutput, "a module without cycles",
                      std::string(after_->why_unread().message()));
      failure.site = "cycle in the text";
      return failure;
    }
    if (has_effects_ ||
        absl::StrContains(after_->text(), "custom_call_has_side_effect") ||
        absl::StrContains(after_->text(), "token[]")) {
      HLOFUZZ_RETURN_IF_FAILED(CompareEffects());
    }
    if (has_lost_values_) {
      LeaveValuesUnjudged("a constant's values were left out of the text");
      CountUnjudged(case_.module, Describe(values::Cause::kElided), counters_);
      return kPassed;
    }
    const PassInfo* info = FindPass(stage.pass);
    const bool is_of_back_end =
        info != nullptr && info->place() != PassInfo::Place::kAnywhere;
    const auto compare = [&](absl::Span<const Array> arguments, double& steps) {
      Outcome outcome =
          CompareValues(*before_, *after_, arguments, steps, is_of_back_end);
      // Without a verifier, the interpreter's checks are all there are.
      if (absl::IsInvalidArgument(outcome.status()) &&
          !Offers<Passes>(subject_))
        outcome = Failure(kInvalidOutput, "a valid module",
                          std::string(outcome.status().message()));
      return outcome;
    };
    Trials trials(case_.module, sets_, compare, steps_);
    for (const auto& [key, count] : trials.counters) counters_[key] += count;
    if (trials.has_compared) {
      Count(stage, "compared");
    } else {
      LeaveValuesUnjudged(trials.reason);
    }
    if (trials.verdict) arguments_ = std::move(trials.arguments);
    return trials.verdict;
  }

  void LeaveValuesUnjudged(const std::string& reason) {
    unjudged_.push_back({kWrongValue.id, "values weren't compared: " + reason});
  }

  absl::StatusOr<std::unique_ptr<Program>> Load(const Module& module) const {
    const auto* passes = subject_.Get<Passes>();
    return passes != nullptr ? passes->Load(module) : AsPlainProgram(module);
  }

  Verdict CompareEffects() {
    const Module *before = before_->graph(), *after = after_->graph();
    if (before == nullptr || after == nullptr) {
      for (const Rule& rule : {kChangesEffects, kReordersEffects})
        unjudged_.push_back({rule.id, kUnreadablePrint});
      return kPassed;
    }
    if (const auto fault = reference::FindChangedEffect(*before, *after)) {
      return Failure(kChangesEffects, "the same effects", *fault);
    }
    const auto fault = reference::FindReorderedEffects(*before, *after);
    return fault ? Failure(kReordersEffects, *fault, "nothing orders them")
                 : kPassed;
  }

  Failure Blame(const PassStage& stage, Failure failure) {
    const std::string& pass = stage.pass;
    failure.actual = absl::StrCat("after ", pass, ", ", failure.actual);
    failure.site = std::string(
        absl::StripTrailingAsciiWhitespace(pass + " " + failure.site));
    failure.stage = pass;
    const Module* input = before_->graph();
    if (input == nullptr) return failure;
    if (failure.rule == kWrongValue.id && after_->graph() != nullptr) {
      failure.rewritten = RewrittenOpcodes(*input, *after_->graph());
    }
    const bool is_prepared = unprepared_ && !stage.is_prerequisite;
    Case narrowed = {is_prepared ? *unprepared_ : *InputOfStage(),
                     stage.Steps()};
    if (arguments_) SetArguments(narrowed, *arguments_);
    failure.narrowed = std::make_shared<const Case>(std::move(narrowed));
    return failure;
  }

  const Subject& subject_;
  const Case& case_;
  const ArgumentSets sets_;
  const bool has_effects_;
  std::optional<Version> before_, after_;
  // The module before the prerequisites of the next named pass changed it.
  std::optional<Module> unprepared_;
  bool is_changed_ = false;
  bool has_lost_values_ = false;
  // Those that showed a failure.
  std::optional<std::vector<Array>> arguments_;

  double steps_ = 0;
  Counters counters_;
  absl::Status skipped_;
  std::vector<Outcome::Unjudged> unjudged_;
};

// A pipeline that dies cannot say where: this is the last pass that it gets to,
// with its input.
std::shared_ptr<const Case> LastStage(const Case& pipeline,
                                      const CaseRunner& run) {
  std::shared_ptr<const Case> last;
  for (size_t i = 0; i < pipeline.steps.size(); ++i) {
    if (pipeline.steps[i].verb != verb::kPass) continue;
    Case stopped = pipeline;
    stopped.steps.insert(stopped.steps.begin() + i, {verb::kStop});
    const Outcome outcome = run(stopped);
    if (outcome.failure() == nullptr || outcome.failure()->narrowed == nullptr)
      break;
    last = (*outcome)->narrowed;
  }
  return last;
}

}  // namespace

Outcome CheckPipeline(const Subject& subject, const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(
      AllowOnly(test_case, {verb::kPass, verb::kOptions, verb::kDrawArguments,
                            verb::kMildArguments, verb::kStop}));
  if (!test_case.Has(verb::kPass))
    return Invalid("it needs an edit such as 'pass algsimp'");
  HLOFUZZ_ASSIGN_OR_RETURN(const ArgumentSets sets,
                           ArgumentSets::Of(test_case));
  return Pipeline(subject, test_case, sets).Run();
}

std::shared_ptr<const Case> NarrowToPass(const Case& test_case,
                                         const Failure& failure,
                                         const CaseRunner& run) {
  if (test_case.AllSettings(verb::kPass).size() <= 1) return failure.narrowed;
  auto narrowed =
      failure.narrowed ? failure.narrowed : LastStage(test_case, run);
  if (narrowed == nullptr) return nullptr;
  // Its module comes of printed text, which may have lost something.
  const Outcome again = run(*narrowed);
  return again.failure() != nullptr && again.failure()->rule == failure.rule
             ? narrowed
             : nullptr;
}

}  // namespace hlofuzz
