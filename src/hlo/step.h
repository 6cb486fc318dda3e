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

// The code of a verb that a component defines.
constexpr int VerbCode(std::string_view name) {
  uint32_t hash = 2166136261;
  for (char c : name) hash = (hash ^ c) * 16777619;
  return static_cast<int>(hash >> 2 | 1 << 30);
}

// These are the verbs that components share. docs/formats.md has the meaning of
// all.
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
  // Confines an operation to an execution thread.
  kOnlyThread,
#include <string_view>

#include "compat/old_verbs.inc"
};

struct VerbInfo {
  const char* name;
  // What follows the name. I is an instruction, C a computation, W a word, and
  // * a list of instructions.
  const char* pattern = "";
  // Its list is an order of a whole computation, and singles nothing out.
  bool lists_all = false;
};

// For a component's own steps, with the members of a VerbInfo:
//
//   HLOFUZZ_VERB(kReplace, "replace", " I -> I");
#define HLOFUZZ_VERB(constant, name, ...)                               \
  inline constexpr ::hlofuzz::Verb constant{::hlofuzz::VerbCode(name)}; \
  inline const bool constant##IsDefined =                               \
      ::hlofuzz::DefineVerb({name, __VA_ARGS__})

bool DefineVerb(const VerbInfo& info);
const VerbInfo& InfoOf(Verb verb);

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

// Its instructions, where a long literal counts as many.
int64_t WeightOf(const Module& module);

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
