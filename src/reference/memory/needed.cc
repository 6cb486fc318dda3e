#include "reference/memory/needed.h"

#include "hlo/memory/positions.h"
#include "hlo/text/scanner.h"

namespace hlofuzz::reference {

absl::flat_hash_set<InstructionId> NeededBy(const Module& module,
                                            InstructionId root) {
  absl::flat_hash_set<InstructionId> needed;
  // With the part that is needed, whose outermost index comes last.
  using Part = std::pair<InstructionId, ShapeIndex>;
  absl::flat_hash_set<Part> seen;
  std::vector<Part> pending = {{root, {}}};
  while (!pending.empty()) {
    auto [id, index] = std::move(pending.back());
    pending.pop_back();
    if (!seen.emplace(id, index).second) continue;
    needed.insert(id);
    const Instruction& instruction = module[id];
    IdSpan operands = instruction.operands;
    if (instruction.opcode == "get-tuple-element") {
      index.push_back(static_cast<int>(
          Scanner(FindAttribute(instruction.attributes, "index"))
              .Integer()
              .value_or(0)));
    } else if (instruction.opcode == "tuple" && !index.empty() &&
               index.back() >= 0 && index.back() < std::ssize(operands)) {
      operands = operands.subspan(index.back(), 1);
      index.pop_back();
    } else {
      index.clear();
    }
    for (InstructionId operand : operands) pending.emplace_back(operand, index);
  }
  return needed;
}

}  // namespace hlofuzz::reference
