#include "properties/patterns.h"

#include <algorithm>

#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/array.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {

namespace {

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

bool IsPacked(const Instruction& instruction) {
  return std::ranges::any_of(
      ArraysOf(instruction.shape).value_or(std::vector<ArrayShape>()),
      [](const ArrayShape& shape) {
        return shape.type->kind != NumberType::kPred && shape.type->bits < 8;
      });
}

// Any but the usual one, whose last dimension varies fastest.
bool HasOtherLayout(const Instruction& instruction) {
  const size_t brace = instruction.shape.find('{');
  return brace != std::string::npos &&
         !std::ranges::is_sorted(
             Scanner(absl::string_view(instruction.shape).substr(brace))
                 .IntegerList('{', '}')
                 .value_or(Dimensions()),
             std::greater());
}

bool Meets(const Module& module, const Instruction& instruction,
           Condition condition) {
  const auto& [key, value] = condition;
  if (IsOneOf(key, {"type", "from", "last"})) {
    const IdList& operands = instruction.operands;
    if (key != "type" && operands.empty()) return false;
    const std::string& shape =
        key == "type"
            ? instruction.shape
            : module[key == "from" ? operands.front() : operands.back()].shape;
    return MatchesAny(value, shape.substr(0, shape.find('[')));
  }
  if (key == "unsorted") {
    return !std::ranges::is_sorted(
        Scanner(FindAttribute(instruction.attributes, "dimensions"))
            .IntegerList('{', '}')
            .value_or(Dimensions()));
  }
  if (key == "operand") {
    return std::ranges::any_of(instruction.operands,
                               [&, &value = value](InstructionId id) {
                                 return MatchesAny(value, module[id].opcode);
                               });
  }
  if (key == "calls") {
    return std::ranges::any_of(instruction.callees, [&, &value = value](
                                                        const Callee& callee) {
      return std::ranges::any_of(module.computations[callee.id].instructions,
                                 [&](InstructionId id) {
                                   return MatchesAny(value, module[id].opcode);
                                 });
    });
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
  const auto has = key == "layout"   ? HasOtherLayout
                   : key == "packed" ? IsPacked
                                     : IsEmpty;
  return has(instruction) ||
         std::ranges::any_of(instruction.operands,
                             [&](InstructionId id) { return has(module[id]); });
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
    if (instruction.opcode != "parameter" &&
        MatchesAny(pattern[0], instruction.opcode)) {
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

}  // namespace

absl::Status CheckPattern(const Names& words) {
  for (const Names& pattern : AlternativesOf(words)) {
    if (pattern.empty()) return Invalid("a pattern starts with opcodes");
    for (const std::string& word : absl::MakeSpan(pattern).subspan(1)) {
      const auto [key, value] = ConditionOf(word);
      if (!(value.empty()
                ? IsOneOf(word, {"empty", "layout", "packed", "unsorted"})
                : IsOneOf(key, {"of", "operand", "type", "from", "last", "with",
                                "literal", "calls"})))
        return Invalid("'", word, "' is no condition of a pattern");
    }
  }
  return absl::OkStatus();
}

std::set<InstructionId> FindMatches(const Module& module, const Names& words) {
  std::set<InstructionId> matches;
  for (const Names& pattern : AlternativesOf(words))
    matches.merge(MatchesOf(module, pattern));
  return matches;
}

Names PatternOf(const Module& module, InstructionId id) {
  const Instruction& instruction = module[id];
  std::set<std::string> conditions;
  // The reducer has made parameters of the operands that don't matter, and
  // these types of the others.
  for (InstructionId operand : instruction.operands) {
    const std::string& opcode = module[operand].opcode;
    // It also makes a constant of a broadcast one.
    if (opcode != "parameter")
      conditions.insert("operand=" +
                        (opcode == "constant" ? "constant|broadcast" : opcode));
  }
  if (const std::string type =
          instruction.shape.substr(0, instruction.shape.find('['));
      !IsOneOf(type, {"f32", "s32", "pred"}) &&
      std::ranges::all_of(type, IsWordCharacter) && !type.empty()) {
    conditions.insert("type=" + type);
  }
  if (const absl::string_view direction =
          FindAttribute(instruction.attributes, "direction");
      !direction.empty())
    conditions.insert(absl::StrCat("with=direction=", direction));
  Names pattern = {instruction.opcode};
  pattern.insert(pattern.end(), conditions.begin(), conditions.end());
  return pattern;
}

}  // namespace hlofuzz
