// On a valid module a pass succeeds. Its output is valid, and has the same
// shape, effects and values. If it says that it changed nothing, it didn't.

#include "properties/passes.h"

#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "hlo/text_format.h"
#include "properties/checks/arguments.h"
#include "properties/checks/session.h"
#include "properties/checks/values.h"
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

// The first plain words of a message, which name no instruction or shape.
std::string GistOf(absl::string_view message) {
  constexpr size_t kWords = 4;
  if (std::string check = SiteOfCheck(message); !check.empty()) return check;
  if (absl::StartsWith(message, "during context"))
    message.remove_prefix(message.find("]: ") + 3);
  std::vector<absl::string_view> words;
  for (absl::string_view word : absl::StrSplit(message, ' ')) {
    if (words.size() == kWords ||
        !std::ranges::all_of(word, absl::ascii_isalpha))
      break;
    // Reduced modules have names of one letter.
    if (word.size() > 1) words.push_back(word);
  }
  return absl::StrJoin(words, " ");
}

Failure Refusal(const Rule& rule, const char* expected,
                const absl::Status& error) {
  Failure failure(rule, expected, error);
  failure.site = GistOf(error.message());
  return failure;
}

// The opcodes of the instructions that are gone or no longer do the same.
std::string RewrittenOpcodes(const Module& before, const Module& after) {
  std::map<absl::string_view, InstructionId> ids;
  for (InstructionId id = 0; id < after.instructions.size(); ++id)
    ids[after[id].name] = id;
  std::set<absl::string_view> replaced, rewired;
  for (InstructionId id = 0; id < before.instructions.size(); ++id) {
    const Instruction& old = before[id];
    const auto found = ids.find(old.name);
    if (found == ids.end() || after[found->second].opcode != old.opcode ||
        after[found->second].attributes != old.attributes) {
      replaced.insert(old.opcode);
    } else if (WriteInstruction(after, found->second) !=
               WriteInstruction(before, id)) {
      rewired.insert(old.opcode);
    }
  }
  // These come and go with whatever uses them.
  std::erase_if(replaced, [](auto opcode) {
    return IsOneOf(opcode, {"constant", "parameter"});
  });
  return absl::StrJoin(replaced.empty() ? rewired : replaced, " ");
}

// By default XLA prints a large one so, and its parser then makes up values.
bool HasElidedConstant(const Module& module) {
  return std::ranges::any_of(
      module.instructions, [](const Instruction& instruction) {
        return absl::StrContains(instruction.literal, "...");
      });
}

class Pipeline {
 public:
  Pipeline(const Subject& subject, const Case& test_case, ArgumentSets sets)
      : subject_(subject),
        case_(test_case),
        sets_(sets),
        has_effects_(std::ranges::any_of(test_case.module.instructions,
                                         reference::HasSideEffect)) {}

  Outcome Run() {
    HLOFUZZ_ASSIGN_OR_RETURN(auto loaded,
                             subject_.passes()->Load(case_.module));
    before_.emplace(std::move(loaded));
    bool stops = false;
    for (const Step& step : case_.steps) {
      stops |= step.verb == Verb::kStop;
      if (step.verb != Verb::kPass) continue;
      const std::string& pass = step.arguments[0];
      if (stops) return Blame(pass, Failure(kStopped, "", "nothing"));
      PassCounts& counts = LastPassCounts()[pass];
      ++counts.programs;
      HLOFUZZ_ASSIGN_OR_RETURN(
          Verdict verdict, pass == kCommandPass ? RunCommand() : RunPass(pass));
      if (after_ && after_->text() == before_->text()) after_.reset();
      counts.changed += verdict || after_;
      if (!verdict && after_) verdict = Compare(counts);
      if (verdict) return Blame(pass, *std::move(verdict));
      if (!after_) continue;
      before_ = std::exchange(after_, std::nullopt);
      is_changed_ = true;
    }
    return kPassed;
  }

 private:
  // These two set `after_` if there is something to compare.
  Outcome RunPass(const std::string& pass) {
    if (std::ranges::count(KnownPasses(), pass, &PassInfo::name) == 0) {
      return Invalid("this program has no pass named '", OneLine(pass, 80),
                     "'");
    }
    std::unique_ptr<Program> program = before_->program().Clone();
    const absl::StatusOr<bool> changed = program->Run(pass);
    // That is how a pass declines.
    if (absl::IsUnimplemented(changed.status())) return kPassed;
    if (!changed.ok()) return Refusal(kPassFails, "success", changed.status());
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
      return Refusal(kInvalidOutput, "a valid module", valid);
    }
    after_.emplace(std::move(program));
    return kPassed;
  }

  Outcome RunCommand() {
    if (PassCommand() == nullptr) return Invalid(kNeedsCommand);
    const Module* input = is_changed_ ? before_->graph() : &case_.module;
    if (input == nullptr) return kPassed;
    const absl::StatusOr<std::string> printed =
        PassCommand()(WriteText(*input));
    if (absl::IsAborted(printed.status()))
      return Refusal(kPassFails, "exit status 0", printed.status());
    HLOFUZZ_RETURN_IF_ERROR(printed.status());
    absl::StatusOr<Module> output = ReadPrinted(*printed, "its output");
    if (!output.ok())
      return Failure(kInvalidOutput, "HLO text",
                     std::string(output.status().message()));
    has_lost_values_ |= HasElidedConstant(*input) || HasElidedConstant(*output);
    auto program = subject_.passes()->Load(*output);
    // It may be from a newer XLA.
    if (!program.ok() && subject_.Admit(*output, "").ok())
      program = subject_.passes()->Load(*output);
    if (!program.ok())
      return Refusal(kInvalidOutput, "a valid module", program.status());
    after_.emplace(*std::move(program));
    return kPassed;
  }

  Verdict Compare(PassCounts& counts) {
    const std::string old_shape = before_->program().Signature(),
                      shape = after_->program().Signature();
    if (shape != old_shape) return Failure(kChangesShape, old_shape, shape);
    if (has_effects_ ||
        absl::StrContains(after_->text(), "custom_call_has_side_effect") ||
        absl::StrContains(after_->text(), "token[]")) {
      HLOFUZZ_RETURN_IF_FAILED(CompareEffects());
    }
    for (int set = 0; set < sets_.size() && !has_lost_values_; ++set) {
      std::vector<Array> arguments = sets_[set];
      const Outcome outcome = CompareValues(*before_, *after_, arguments);
      if (!outcome.ok()) break;
      counts.compared += set == 0;
      if (!outcome->has_value()) continue;
      arguments_ = std::move(arguments);
      return *outcome;
    }
    return kPassed;
  }

  Verdict CompareEffects() {
    const Module *before = before_->graph(), *after = after_->graph();
    if (before == nullptr || after == nullptr) return kPassed;
    if (const auto fault = reference::FindChangedEffect(*before, *after)) {
      return Failure(kChangesEffects, "the same effects", *fault);
    }
    const auto fault = reference::FindReorderedEffects(*before, *after);
    return fault ? Failure(kReordersEffects, *fault, "nothing orders them")
                 : kPassed;
  }

  Failure Blame(const std::string& pass, Failure failure) {
    failure.actual = absl::StrCat("after ", pass, ", ", failure.actual);
    failure.site = std::string(
        absl::StripTrailingAsciiWhitespace(pass + " " + failure.site));
    const Module* input = before_->graph();
    if (input == nullptr) return failure;
    if (failure.rule == kWrongValue.id && after_->graph() != nullptr) {
      failure.rewritten = RewrittenOpcodes(*input, *after_->graph());
    }
    Case narrowed = {is_changed_ ? *input : case_.module,
                     {{Verb::kPass, {pass}}}};
    if (arguments_) SetArguments(narrowed, *arguments_);
    failure.narrowed = std::make_shared<const Case>(std::move(narrowed));
    return failure;
  }

  const Subject& subject_;
  const Case& case_;
  const ArgumentSets sets_;
  const bool has_effects_;
  std::optional<Version> before_, after_;
  bool is_changed_ = false;
  bool has_lost_values_ = false;
  // Those that showed a failure.
  std::optional<std::vector<Array>> arguments_;
};

}  // namespace

std::map<std::string, PassCounts>& LastPassCounts() {
  static auto& counts = *new std::map<std::string, PassCounts>;
  return counts;
}

Outcome CheckPasses(const Subject& subject, const Case& test_case) {
  LastPassCounts().clear();
  HLOFUZZ_RETURN_IF_ERROR(
      AllowOnly(test_case, {Verb::kPass, Verb::kDrawArguments, Verb::kStop}));
  if (!test_case.Has(Verb::kPass))
    return Invalid("it needs an edit such as 'pass algsimp'");
  HLOFUZZ_ASSIGN_OR_RETURN(const ArgumentSets sets,
                           ArgumentSets::Of(test_case));
  return Pipeline(subject, test_case, sets).Run();
}

}  // namespace hlofuzz
