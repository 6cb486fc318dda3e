#include "generators/loading/text_damage.h"

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "base/text.h"
#include "generators/loading/steps.h"
#include "hlo/editor.h"
#include "hlo/opcodes.h"
#include "hlo/text/format.h"

namespace hlofuzz {
namespace {

struct TextDamage {
  const char* name;
  // Goes before or after the line of an instruction. $I is its name, and $C
  // that of its computation.
  const char* before;
  const char* after;
};

constexpr TextDamage kDamages[] = {
    {"dangling-operand", "", "_new = () tuple(_none)"},
    {"dangling-control", "", "_new = () tuple(), control-predecessors={_none}"},
    {"dangling-callee", "", "_new = () call(), to_apply=_none"},
    {"repeated-name", "", "%$I = () tuple()"},
    {"own-operand", "", "_new = () tuple(_new)"},
    {"own-control", "", "_new = () tuple(), control-predecessors={_new}"},
    {"own-callee", "", "_new = () call(), to_apply=%$C"},
    {"second-root", "", "ROOT _new = () tuple()"},
    {"unclosed", "_new = () tuple(", ""},
};

// These go after the module.
constexpr TextDamage kEndings[] = {
    {"second-entry", "", "ENTRY _other { ROOT _new = () tuple() }"},
    {"repeated-computation", "", "%$C { ROOT _new = () tuple() }"},
    {"no-root", "", "_other { }"},
    {"foreign-operand", "", "_other { ROOT _new = () tuple(%$I) }"},
    {"truncated", "", "_other { ROOT _new = () tuple()"},
};

}  // namespace

void AddTextDamage(Case& test_case, Sampler& sampler) {
  const Module& module = test_case.module;
  const Computation& computation =
      module.computations[sampler.Pick(module.ComputationIds())];
  const InstructionId id = sampler.Pick(computation.instructions);
  const TextDamage damage =
      sampler.Chance(35) ? sampler.Pick(kEndings) : sampler.Pick(kDamages);
  test_case.steps.push_back({verb::kBreakText, {module[id].name, damage.name}});
}

absl::StatusOr<std::string> WriteDamagedText(const Case& test_case) {
  if (test_case.steps.size() != 1 ||
      test_case.steps[0].verb != verb::kBreakText) {
    return Invalid("this property takes one edit, break-text");
  }
  const std::vector<std::string>& arguments = test_case.steps[0].arguments;
  const Module& module = WithoutElidedConstants(test_case.module);
  HLOFUZZ_ASSIGN_OR_RETURN(const InstructionId id,
                           Editor(module).FindInstruction(arguments[0]));
  std::string text = WriteText(module);
  std::string unused = "_none";
  while (absl::StrContains(text, unused)) unused += unused;
  const auto filled = [&](const char* pattern) {
    return absl::StrReplaceAll(
        absl::StrCat(pattern, "\n"),
        {{"_none", unused},
         {"$I", module[id].name},
         {"$C", module.computations[module[id].parent].name}});
  };
  for (const TextDamage& ending : kEndings) {
    if (arguments[1] == ending.name) return text + filled(ending.after);
  }
  for (const TextDamage& damage : kDamages) {
    if (arguments[1] != damage.name) continue;
    const size_t start = text.find(" " + WriteInstruction(module, id) + "\n");
    text.insert(text.find('\n', start) + 1, filled(damage.after));
    return text.insert(text.rfind('\n', start) + 1, filled(damage.before));
  }
  return Invalid("no damage is named '", OneLine(arguments[1], 40), "'");
}

}  // namespace hlofuzz
