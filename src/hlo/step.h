// A case: a module, and the steps that a property applies to it.

#ifndef HLOFUZZ_HLO_STEP_H_
#define HLOFUZZ_HLO_STEP_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/array.h"
#include "hlo/document.h"
#include "hlo/module.h"

namespace hlofuzz {

// step.cc has each verb's spelling and arguments; docs/formats.md its meaning.
enum class Verb {
  // Edits of the module.
  kAdd,
  kAddCaller,
  kRemove,
  kSetOperand,
  kAddControl,
  kRemoveControl,
  kSetRoot,
  kAddComputation,
  kRemoveComputation,
  // Between edits.
  kUpdate,
  kCleanUp,
  // On a reachability map.
  kSample,
  kStartEmpty,
  kSetReachable,
  kUnion,
  kFastUnion,
  kFastUnionByIndex,
  kReplace,
  // On a schedule.
  kSchedule,
  kUnschedule,
  // For the domain passes.
  kDomainKind,
  kFailNormalizer,
  kRemoveExits,
  // For loading and importing.
  kRenumber,
  kNumberNames,
  kBreakText,
  kUseBuilder,
  kImport,
  // For Update and the domain passes.
  kOnlyThread,
  // For passes.
  kPass,
  kDrawArguments,
  // Internal: fail here, and give the next pass and its input as the narrowed
  // case.
  kStop,
};

enum class Argument { kInstruction, kComputation, kWord };

// Steps name what they act on, so that they read well and survive reduction.
struct Step {
  Verb verb;
  std::vector<std::string> arguments = {};

  Argument TypeOf(size_t index) const;
  // Arguments from here on are a list of any length.
  size_t ListStart() const;
  bool IsEdit() const { return verb <= Verb::kRemoveComputation; }

  bool operator==(const Step&) const = default;
};

// For example "add e: x = negate(p)" or "add-control n -> x".
std::string WriteStep(const Step& step);
absl::StatusOr<Step> ReadStep(absl::string_view text);

struct Case {
  Module module;
  std::vector<Step> steps = {};
  // If set, this is the whole case, and the module is empty.
  std::optional<Document> document = std::nullopt;
  // The arrays that parameters of the entry get, by their names.
  std::map<std::string, std::vector<Array>> arguments = {};

  // Null if the case holds none that fits the parameter.
  const std::vector<Array>* ArgumentOf(InstructionId parameter) const;

  // The first argument of the last step with this verb, or `otherwise`.
  absl::string_view Setting(Verb verb, absl::string_view otherwise = "") const;
  // That of every such step.
  std::vector<std::string> AllSettings(Verb verb) const;
  bool Has(Verb verb) const;
  // As in a finding whose reproducer has been lost.
  bool empty() const { return !document && module.instructions.empty(); }
  // For limits that grow with a case: about an instruction's worth each.
  int64_t Size() const;
  // Counts those that steps add, too.
  int64_t InstructionCount() const;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_STEP_H_
