#include "reduce/slices.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "hlo/graph.h"
#include "hlo/shape.h"

namespace hlofuzz {
namespace {

bool IsParameter(const Instruction& instruction) {
  return instruction.opcode == "parameter";
}

// Such a shrink may add a tuple, so it could go round in circles.
auto SizeOfEntry(const Module& module) {
  const auto& members = module.computations[module.entry].instructions;
  return std::pair(members.size(),
                   std::ranges::count_if(members, [&](InstructionId id) {
                     return !IsParameter(module[id]);
                   }));
}

void SetResults(Module& module, const IdList& results) {
  Computation& entry = module.computations[module.entry];
  if (results.size() <= 1) {
    entry.root = results.empty() ? entry.instructions.back() : results[0];
    return;
  }
  std::vector<absl::string_view> shapes;
  for (InstructionId id : results) shapes.push_back(module[id].shape);
  entry.root = module.Add(module.entry, {.operands = results,
                                         .opcode = "tuple",
                                         .name = "results",
                                         .shape = TupleShape(shapes)});
  MakeNamesUnique(module);
}

}  // namespace
void DropUnreached(Module& module, std::vector<ComputationId> kept) {
  std::vector<bool> reached(module.computations.size());
  while (!kept.empty()) {
    const ComputationId id = kept.back();
    kept.pop_back();
    if (reached[id]) continue;
    reached[id] = true;
    for (InstructionId member : module.computations[id].instructions) {
      for (const Callee& callee : module[member].callees)
        kept.push_back(callee.id);
    }
  }
  for (ComputationId id : module.ComputationIds()) {
    if (!reached[id]) module.RemoveComputation(id);
  }
}

Attributes OnlySharding(const Instruction& instruction) {
  const std::string sharding(FindAttribute(instruction.attributes, "sharding"));
  return sharding.empty() ? Attributes() : Attributes{{"sharding", sharding}};
}

void UnpinEntryShape(Module& module) {
  std::erase_if(module.attributes, [](const Attribute& attribute) {
    return absl::StartsWith(attribute.key, "allow_spmd_sharding_propagation") ||
           IsOneOf(attribute.key, {"entry_computation_layout",
                                   "input_output_alias", "buffer_donor"});
  });
}

bool CutFromEntry(Case& test_case, Items instructions) {
  Module& module = test_case.module;
  const auto size_before = SizeOfEntry(module);
  const std::vector<int32_t> uses_before = UseCounts(module);
  Computation& entry = module.computations[module.entry];
  std::vector<bool> is_cut(module.instructions.size());
  for (Item item : instructions)
    is_cut[item.owner] = module[item.owner].parent == module.entry;
  for (InstructionId id : entry.instructions) {
    Instruction& instruction = module[id];
    IdList& control = instruction.control_predecessors;
    control.erase(std::remove_if(control.begin(), control.end(),
                                 [&](auto from) { return is_cut[from]; }),
                  control.end());
    if (!is_cut[id]) continue;
    // Tidy numbers them afresh, in this order.
    instruction = {.parent = module.entry,
                   .opcode = "parameter",
                   .name = instruction.name,
                   .shape = instruction.shape,
                   .literal = absl::StrCat(entry.instructions.size() + id),
                   .attributes = OnlySharding(instruction)};
  }
  const std::vector<int32_t> uses = UseCounts(module);
  IdList results;
  std::erase_if(entry.instructions, [&](InstructionId id) {
    if (uses[id] > 0) return false;
    if (is_cut[id]) module[id].parent = kNoId;
    if (!IsParameter(module[id]) && (uses_before[id] > 0 || id == entry.root))
      results.push_back(id);
    return module[id].parent == kNoId;
  });
  if (entry.instructions.empty()) return false;
  SetResults(module, results);
  UnpinEntryShape(module);
  DropUnreached(module, {module.entry});
  return SizeOfEntry(module) < size_before;
}

bool KeepComputations(Case& test_case, Items computations) {
  Module& module = test_case.module;
  std::vector<ComputationId> kept;
  for (Item item : computations) kept.push_back(item.owner);
  DropUnreached(module, kept);
  module.entry = CalleesFirst(module)->back();
  for (Computation& computation : module.computations)
    computation.thread.clear();
  UnpinEntryShape(module);
  return true;
}

}  // namespace hlofuzz
