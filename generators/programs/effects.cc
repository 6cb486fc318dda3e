// Side effects, and the tokens and control edges that order them.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "generators/programs/features.h"
#include "generators/programs/scope.h"
#include "hlo/evaluation.h"
#include "hlo/shape.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {

Result AddEffect(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (scope.is_pure()) return std::nullopt;
  sampler.Note(feature::kEffect);
  const std::string tag = Quoted(absl::StrCat(scope.NextEffect()));
  Value result = x;
  InstructionId effect = kNoId;
  if (sampler.Chance(50)) {
    if (scope.token == kNoId || sampler.Chance(20)) {
      scope.token = scope.Add(
          {.operands = scope.token == kNoId ? IdList() : IdList{scope.token},
           .opcode = "after-all",
           .shape = kTokenShape});
    }
    effect = scope.token = scope.Add({.operands = {x.id, scope.token},
                                      .opcode = "outfeed",
                                      .shape = kTokenShape,
                                      .attributes = {{"outfeed_config", tag}}});
  } else {
    result = scope.Emit("custom-call", x, {x},
                        {{"custom_call_target", Quoted(kEffectTarget)},
                         {"custom_call_has_side_effect", "true"},
                         {"backend_config", tag}});
    effect = result.id;
  }
  if (scope.last_effect != kNoId && sampler.Chance(40)) {
    scope.module()[effect].control_predecessors.push_back(scope.last_effect);
  }
  scope.last_effect = effect;
  return result;
}

void OrderSomeInstructions(Scope& scope) {
  Sampler& sampler = scope.sampler();
  Module& module = scope.module();
  const auto& members = module.computations[scope.id()].instructions;
  if (members.size() < 2 || !sampler.Wants(feature::kTypedControlEdge)) return;
  for (int count = sampler.DrawCount(3); count > 0; --count) {
    const int later = sampler.Between(1, members.size() - 1);
    const InstructionId earlier = members[sampler.Draw(later)];
    Instruction& instruction = module[members[later]];
    if (instruction.opcode == "parameter" ||
        std::ranges::count(instruction.control_predecessors, earlier) > 0)
      continue;
    instruction.control_predecessors.push_back(earlier);
    sampler.Note(feature::kTypedControlEdge);
  }
}

}  // namespace hlofuzz
