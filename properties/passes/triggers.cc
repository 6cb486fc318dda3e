#include "properties/passes/triggers.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/graph.h"
#include "reference/effects.h"

namespace hlofuzz {
namespace {

using Removed = std::optional<Case>;

InstructionId AddBarrier(Module& module, InstructionId operand) {
  return module.Add(module[operand].parent, {.operands = {operand},
                                             .opcode = "opt-barrier",
                                             .name = "barrier",
                                             .shape = module[operand].shape});
}

void Hide(Module& module, InstructionId id) {
  const ComputationId fused = module.AddComputation(
      absl::StrCat("hidden.", module.computations.size()));
  Instruction inner = module[id];
  inner.control_predecessors.clear();
  for (size_t i = 0; i < inner.operands.size(); ++i) {
    inner.operands[i] =
        module.Add(fused, {.opcode = "parameter",
                           .name = "input",
                           .shape = module[inner.operands[i]].shape,
                           .literal = absl::StrCat(i)});
  }
  // Or else the fusion would count as elementwise.
  const InstructionId root =
      AddBarrier(module, module.Add(fused, std::move(inner)));
  module.computations[fused].root = root;
  module.computations[fused].is_fusion = true;
  module[id].opcode = "fusion";
  module[id].literal.clear();
  module[id].callees = {{"calls", fused}};
  module[id].attributes = {{"kind", "kLoop"}};
}

Removed Finished(Removed result) {
  if (!result) return result;
  Module& module = result->module;
  module.is_scheduled = false;
  for (ComputationId id : module.ComputationIds())
    module.computations[id].instructions = *TopologicalOrder(module, id);
  MakeNamesUnique(module);
  Compact(module);
  return result;
}

// `barriers(fusion, i)` is how many go before its operand i.
template <typename Barriers>
Removed WithBarriersAtFusions(const Case& original, Barriers barriers) {
  Removed result;
  for (InstructionId id = 0; id < original.module.instructions.size(); ++id) {
    const Instruction& fusion = original.module[id];
    if (fusion.opcode != "fusion") continue;
    for (size_t i = 0; i < fusion.operands.size(); ++i) {
      for (int count = barriers(fusion, i); count > 0; --count) {
        if (!result) result = original;
        const InstructionId barrier =
            AddBarrier(result->module, result->module[id].operands[i]);
        result->module[id].operands[i] = barrier;
      }
    }
  }
  return Finished(std::move(result));
}

bool MayStride(const Module& module, const Computation& body) {
  return std::ranges::any_of(body.instructions, [&](InstructionId id) {
    return module[id].opcode == "add" &&
           std::ranges::none_of(module[id].operands,
                                [&](InstructionId operand) {
                                  return module[operand].opcode == "constant" &&
                                         module[operand].literal == "1";
                                });
  });
}

}  // namespace

Removed WithOperationsHidden(const Case& original, const Names& words) {
  std::set<InstructionId> matches = FindMatches(original.module, words);
  std::erase_if(matches, [&](InstructionId id) {
    const Instruction& instruction = original.module[id];
    return reference::HasSideEffect(instruction) ||
           IsOneOf(instruction.opcode, {"call", "conditional", "while"});
  });
  if (matches.empty()) return std::nullopt;
  Case result = original;
  for (InstructionId id : matches) Hide(result.module, id);
  return Finished(std::move(result));
}

Removed WithStaticSizes(const Case& original, const Names& words) {
  const auto is_dynamic = [&](InstructionId id) {
    return absl::StrContains(original.module[id].shape, "<=");
  };
  if (std::ranges::none_of(
          FindMatches(original.module, words), [&](InstructionId id) {
            return is_dynamic(id) ||
                   std::ranges::any_of(original.module[id].operands,
                                       is_dynamic);
          }))
    return std::nullopt;
  Case result = original;
  for (Instruction& instruction : result.module.instructions) {
    absl::StrReplaceAll({{"<=", ""}}, &instruction.shape);
    if (instruction.opcode != "set-dimension-size") continue;
    instruction.opcode = "copy";
    instruction.operands.resize(1);
    instruction.attributes.clear();
  }
  EraseAttribute(result.module.attributes, "entry_computation_layout");
  return WithoutInstructions(result, words).value_or(result);
}

// A pass could merge barriers that were alike.
Removed WithDistinctFusionOperands(const Case& original) {
  const Module& module = original.module;
  return WithBarriersAtFusions(original, [&](const Instruction& fusion,
                                             size_t i) {
    return std::count_if(fusion.operands.begin(), fusion.operands.begin() + i,
                         [&](InstructionId earlier) {
                           return ArraysOf(module[earlier].shape) ==
                                  ArraysOf(module[fusion.operands[i]].shape);
                         });
  });
}

Removed WithoutEffectsAtFusions(const Case& original) {
  const bool has_effects = std::ranges::any_of(original.module.instructions,
                                               reference::HasSideEffect);
  return WithBarriersAtFusions(
      original, [&](const Instruction&, size_t) { return has_effects; });
}

Removed WithLoopTestsMirrored(const Case& original, const Names& directions) {
  const Module& module = original.module;
  Removed result;
  for (const Instruction& loop : module.instructions) {
    if (loop.opcode != "while") continue;
    const auto callee = [&](const char* role) -> const Computation& {
      return module.computations
          [std::ranges::find(loop.callees, role, &Callee::role)->id];
    };
    const InstructionId id = callee("condition").root;
    std::string direction(FindAttribute(module[id].attributes, "direction"));
    if (std::ranges::count(directions, direction) == 0 ||
        !MayStride(module, callee("body")))
      continue;
    if (!result) result = original;
    direction[0] = direction[0] == 'L'   ? 'G'
                   : direction[0] == 'G' ? 'L'
                                         : direction[0];
    result->module[id].operands = {module[id].operands[1],
                                   module[id].operands[0]};
    SetAttribute(result->module[id].attributes, "direction", direction);
  }
  return result;
}

}  // namespace hlofuzz
