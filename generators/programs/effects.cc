// Side effects, and the tokens and control edges that order them.

#include <algorithm>

#include "generators/programs/scope.h"
#include "hlo/evaluation.h"
#include "hlo/scanner.h"
#include "hlo/shape.h"

namespace hlofuzz {

Result AddEffect(Scope& scope, const Value& x) {
  Dice& dice = scope.dice();
  if (scope.is_pure()) return std::nullopt;
  dice.Note(Feature::kEffect);
  const std::string tag = Quoted(absl::StrCat(scope.NextEffect()));
  Value result = x;
  InstructionId effect = kNoId;
  if (dice.Chance(50)) {
    if (scope.token == kNoId || dice.Chance(20)) {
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
  if (scope.last_effect != kNoId && dice.Chance(40)) {
    scope.module()[effect].control_predecessors.push_back(scope.last_effect);
  }
  scope.last_effect = effect;
  return result;
}

void OrderSomeInstructions(Scope& scope) {
  Dice& dice = scope.dice();
  Module& module = scope.module();
  const auto& members = module.computations[scope.id()].instructions;
  if (members.size() < 2 || !dice.Wants(Feature::kTypedControlEdge)) return;
  for (int count = dice.DrawCount(3); count > 0; --count) {
    const int later = dice.Between(1, members.size() - 1);
    const InstructionId earlier = members[dice.Draw(later)];
    Instruction& instruction = module[members[later]];
    if (instruction.opcode == "parameter" ||
        std::ranges::count(instruction.control_predecessors, earlier) > 0)
      continue;
    instruction.control_predecessors.push_back(earlier);
    dice.Note(Feature::kTypedControlEdge);
  }
}

}  // namespace hlofuzz
