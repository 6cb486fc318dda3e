#include "reference/memory/in_place.h"

#include <algorithm>
#include <optional>

#include "absl/container/flat_hash_set.h"
#include "base/text.h"
#include "hlo/graph.h"
#include "hlo/text/scanner.h"

namespace hlofuzz::reference {

namespace {

bool MovesElements(const Instruction& instruction) {
  return IsOneOf(instruction.opcode,
                 {"broadcast", "concatenate", "convolution", "dot",
                  "dynamic-slice", "gather", "pad", "reduce", "reduce-window",
                  "reverse", "select-and-scatter", "slice", "transpose"});
}

// How far an element that is read lies from the one that is written.
using Shift = std::optional<int64_t>;
constexpr Shift kAnywhere = std::nullopt;

// Of a slice of a vector, with no stride.
Shift StartOfRun(const Instruction& slice) {
  Scanner scanner(FindAttribute(slice.attributes, "slice"));
  if (!scanner.Eat('{') || !scanner.Eat('[')) return kAnywhere;
  const Shift start = scanner.Integer();
  return scanner.Eat(':') && scanner.Integer() && scanner.Eat(']') &&
                 scanner.Eat('}')
             ? start
             : kAnywhere;
}

// Whether a result of a fused loop needs elements from other places of the
// parameter. A slice may undo a concatenation, as in a GPU's horizontal
// fusions.
bool NeedsOtherElements(const Module& module, const Positions& positions,
                        InstructionId result, InstructionId parameter) {
  // An update is emitted in place only where that is safe.
  if (IsOneOf(module[result].opcode, {"bitcast", "dynamic-update-slice",
                                      "get-tuple-element", "scatter"}))
    return false;
  const auto size_of = [&](InstructionId id) {
    return positions.node(positions.Of(id)).size;
  };
  absl::flat_hash_set<std::pair<InstructionId, Shift>> seen;
  std::vector<std::pair<InstructionId, Shift>> pending = {{result, 0}};
  while (!pending.empty()) {
    const auto [id, shift] = pending.back();
    pending.pop_back();
    if (!seen.emplace(id, shift).second) continue;
    if (id == parameter && shift != 0) return true;
    const Instruction& instruction = module[id];
    int64_t start = 0;
    for (InstructionId operand : instruction.operands) {
      const int64_t end = start + size_of(operand);
      if (id == result && instruction.opcode == "slice") {
        pending.emplace_back(operand, StartOfRun(instruction));
      } else if (instruction.opcode != "concatenate" || !shift ||
                 module[result].opcode != "slice") {
        pending.emplace_back(operand,
                             MovesElements(instruction) ? kAnywhere : shift);
      } else if (start < *shift + size_of(result) && *shift < end) {
        pending.emplace_back(operand, start == *shift ? Shift(0) : kAnywhere);
      }
      start = end;
    }
  }
  return false;
}

bool MayOverwriteOperand(const Module& module, const Positions& positions,
                         const Instruction& instruction,
                         const ShapeIndex& output, size_t operand) {
  const size_t result = output.empty() ? 0 : output[0];
  if (instruction.opcode == "scatter") return operand == result;
  if (instruction.opcode == "triangular-solve") return operand == 1;
  if (instruction.opcode != "fusion") return !MovesElements(instruction);
  if (FindAttribute(instruction.attributes, "kind") == "kCustom" ||
      instruction.callees.empty() ||
      !FindAttribute(instruction.attributes, "output_to_operand_aliasing")
           .empty())
    return true;
  const ComputationId fused = instruction.callees[0].id;
  InstructionId root = module.computations[fused].root;
  if (module[root].opcode == "tuple" && result < module[root].operands.size())
    root = module[root].operands[result];
  const std::vector<InstructionId> parameters = ParametersOf(module, fused);
  return operand >= parameters.size() ||
         !NeedsOtherElements(module, positions, root, parameters[operand]);
}

Updates OwnUpdatesOf(const Module& module, const Positions& positions,
                     InstructionId id) {
  const Instruction& instruction = module[id];
  const Position own = positions.Of(id);
  Updates updates;
  const auto add = [&](size_t operand, const ShapeIndex& index,
                       Position result) {
    if (operand < instruction.operands.size() && result != kNoPosition)
      updates.emplace_back(positions.Find(instruction.operands[operand], index),
                           result);
  };
  if (IsOneOf(instruction.opcode, {"all-reduce-start", "dynamic-update-slice",
                                   "scatter", "set-dimension-size"})) {
    if (!positions.node(own).is_table) add(0, {}, own);
    for (size_t i = 0; i < positions.node(own).elements.size(); ++i)
      add(i, {}, positions.Element(own, i));
  }
  if (IsPermuteInPlace(instruction)) {
    const Position result = instruction.opcode.ends_with("-start")
                                ? positions.Element(own, 1)
                                : own;
    add(1, {}, result);
    for (size_t i = 0;
         result != kNoPosition && i < positions.node(result).elements.size();
         ++i)
      add(1, {static_cast<int>(i)}, positions.Element(result, i));
  }
  // Such as "{{0}: (1, {}), {1}: (0, {2})}".
  Scanner scanner(
      FindAttribute(instruction.attributes, "output_to_operand_aliasing"));
  scanner.Eat('{');
  while (const auto output = scanner.IntegerList()) {
    scanner.Eat(':');
    scanner.Eat('(');
    const int64_t operand = scanner.Integer().value_or(0);
    scanner.Eat(',');
    const auto index = scanner.IntegerList().value_or(std::vector<int64_t>());
    scanner.Eat(')');
    scanner.Eat(',');
    add(operand, {index.begin(), index.end()},
        positions.Find(id, {output->begin(), output->end()}));
  }
  std::erase_if(updates,
                [](const auto& update) { return update.first == kNoPosition; });
  return updates;
}

// Where a position's value comes from, through tuples and bitcasts.
Position Origin(const Module& module, const Positions& positions,
                Position position) {
  for (;;) {
    const Instruction& instruction = module[positions.owner(position)];
    ShapeIndex index = positions.node(position).index;
    size_t operand = 0;
    if (instruction.opcode == "tuple" && !index.empty()) {
      operand = index[0];
      index.erase(index.begin());
    } else if (instruction.opcode == "get-tuple-element") {
      index.insert(index.begin(),
                   static_cast<int>(
                       Scanner(FindAttribute(instruction.attributes, "index"))
                           .Integer()
                           .value_or(0)));
    } else if (instruction.opcode != "bitcast") {
      return position;
    }
    position = positions.Find(instruction.operands[operand], index);
  }
}

}  // namespace

bool MayOverwrite(const Module& module, const Positions& positions,
                  Position written,
                  absl::FunctionRef<bool(Position)> is_there) {
  const Instruction& instruction = module[positions.owner(written)];
  const ShapeNode& output = positions.node(written);
  if (output.size <= 1) return true;
  std::vector<size_t> numbers;
  for (size_t i = 0; i < instruction.operands.size(); ++i) {
    if (is_there(positions.Of(instruction.operands[i]))) numbers.push_back(i);
  }
  // These start by copying one operand to each result.
  if (IsOneOf(instruction.opcode, {"dynamic-update-slice", "sort"}))
    return std::ranges::count(numbers,
                              output.index.empty() ? 0 : output.index[0]) > 0;
  return std::ranges::all_of(numbers, [&](size_t number) {
    return MayOverwriteOperand(module, positions, instruction, output.index,
                               number);
  });
}

Updates UpdatesOf(const Module& module, const Positions& positions,
                  InstructionId id) {
  Updates updates = OwnUpdatesOf(module, positions, id);
  const Instruction& fusion = module[id];
  if (fusion.opcode != "fusion" || fusion.callees.empty()) return updates;
  const InstructionId root = module.computations[fusion.callees[0].id].root;
  const std::vector<InstructionId> parameters =
      ParametersOf(module, fusion.callees[0].id);
  for (int node = 0; node < positions.node(positions.Of(id)).count; ++node) {
    const Position result =
        Origin(module, positions, positions.Of(root) + node);
    for (const auto& [operand, updated] :
         OwnUpdatesOf(module, positions, positions.owner(result))) {
      const Position source = Origin(module, positions, operand);
      const size_t number =
          std::ranges::find(parameters, positions.owner(source)) -
          parameters.begin();
      if (updated == result && number < fusion.operands.size())
        updates.emplace_back(positions.Find(fusion.operands[number],
                                            positions.node(source).index),
                             positions.Of(id) + node);
    }
  }
  return updates;
}

bool IsPermuteInPlace(const Instruction& instruction) {
  return instruction.opcode.starts_with("collective-permute") &&
         instruction.operands.size() == 4 &&
         !FindAttribute(instruction.attributes, "slice_sizes").empty();
}

}  // namespace hlofuzz::reference
