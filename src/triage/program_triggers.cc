#include "triage/program_triggers.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/graph.h"
#include "hlo/scanner.h"
#include "reference/effects.h"

namespace hlofuzz {
namespace {

using Removed = std::optional<Case>;
using Condition = std::pair<absl::string_view, absl::string_view>;

Condition ConditionOf(absl::string_view word) {
  return absl::StrSplit(word, absl::MaxSplits('=', 1));
}

// `globs` is such as "slice|dynamic-*".
bool MatchesAny(absl::string_view globs, absl::string_view text) {
  const std::vector<std::string> each = absl::StrSplit(globs, '|');
  return std::ranges::any_of(
      each, [&](auto& glob) { return MatchesGlob(glob, text); });
}

// For each instruction, whether its value comes of one with such an opcode.
std::vector<bool> ComesOf(const Module& module, absl::string_view opcodes) {
  std::vector<bool> comes_of(module.instructions.size());
  for (ComputationId computation : module.ComputationIds()) {
    for (InstructionId id : module.computations[computation].instructions) {
      comes_of[id] =
          std::ranges::any_of(module[id].operands, [&](InstructionId operand) {
            return comes_of[operand] ||
                   MatchesAny(opcodes, module[operand].opcode);
          });
    }
  }
  return comes_of;
}

bool IsEmpty(const Instruction& instruction) {
  return std::ranges::any_of(
      ArraysOf(instruction.shape).value_or(std::vector<ArrayShape>()),
      [](const ArrayShape& shape) { return shape.size() == 0; });
}

bool Meets(const Module& module, const Instruction& instruction,
           Condition condition) {
  const auto& [key, value] = condition;
  if (key == "from" && instruction.operands.empty()) return false;
  if (key == "type" || key == "from") {
    const std::string& shape = key == "type"
                                   ? instruction.shape
                                   : module[instruction.operands[0]].shape;
    return MatchesAny(value, shape.substr(0, shape.find('[')));
  }
  if (key == "unsorted") {
    return !std::ranges::is_sorted(
        Scanner(FindAttribute(instruction.attributes, "dimensions"))
            .IntegerList('{', '}')
            .value_or(Dimensions()));
  }
  if (key == "literal") return MatchesAny(value, instruction.literal);
  if (key == "with") {
    return std::ranges::any_of(
        instruction.attributes,
        [&, &value = value](const Attribute& attribute) {
          return MatchesAny(value,
                            absl::StrCat(attribute.key, "=", attribute.value));
        });
  }
  return IsEmpty(instruction) ||
         std::ranges::any_of(instruction.operands, [&](InstructionId id) {
           return IsEmpty(module[id]);
         });
}

std::vector<Names> AlternativesOf(const Names& words) {
  std::vector<Names> alternatives(1);
  for (const std::string& word : words) {
    if (word == "else") {
      alternatives.emplace_back();
    } else {
      alternatives.back().push_back(word);
    }
  }
  return alternatives;
}

std::set<InstructionId> MatchesOf(const Module& module, const Names& pattern) {
  std::set<InstructionId> matches;
  for (InstructionId id = 0; id < module.instructions.size(); ++id) {
    const Instruction& instruction = module[id];
    if (MatchesAny(pattern[0], instruction.opcode) &&
        !reference::HasSideEffect(instruction) &&
        !IsOneOf(instruction.opcode,
                 {"call", "conditional", "parameter", "while"})) {
      matches.insert(id);
    }
  }
  for (const std::string& word : absl::MakeSpan(pattern).subspan(1)) {
    const Condition condition = ConditionOf(word);
    const bool is_ancestry = condition.first == "of";
    const std::vector<bool> comes_of =
        is_ancestry ? ComesOf(module, condition.second) : std::vector<bool>();
    std::erase_if(matches, [&](InstructionId id) {
      return !(is_ancestry ? comes_of[id]
                           : Meets(module, module[id], condition));
    });
  }
  return matches;
}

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

absl::Status CheckPattern(const Names& words) {
  for (const Names& pattern : AlternativesOf(words)) {
    if (pattern.empty()) return Invalid("a pattern starts with opcodes");
    for (const std::string& word : absl::MakeSpan(pattern).subspan(1)) {
      const auto [key, value] = ConditionOf(word);
      if (!(value.empty()
                ? IsOneOf(word, {"empty", "unsorted"})
                : IsOneOf(key, {"of", "type", "from", "with", "literal"})))
        return Invalid("'", word, "' is no condition of a pattern");
    }
  }
  return absl::OkStatus();
}

Removed WithOperationsHidden(const Case& original, const Names& words) {
  std::set<InstructionId> matches;
  for (const Names& pattern : AlternativesOf(words))
    matches.merge(MatchesOf(original.module, pattern));
  if (matches.empty()) return std::nullopt;
  Case result = original;
  for (InstructionId id : matches) Hide(result.module, id);
  return Finished(std::move(result));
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
