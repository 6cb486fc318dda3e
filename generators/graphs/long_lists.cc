#include "generators/graphs/long_lists.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "hlo/graph.h"
#include "hlo/opcodes.h"
#include "hlo/shape.h"

namespace hlofuzz {

using enum Feature;

bool CanHaveMoreUsers(const Module& module, InstructionId id) {
  const Instruction& instruction = module[id];
  // Fusions and the computations of async operations can hold nothing more.
  return !MustBeContinued(instruction) && !instruction.shape.empty() &&
         std::ranges::none_of(Callers(module)[instruction.parent],
                              [&](InstructionId caller) {
                                return module[caller].opcode == "fusion" ||
                                       module[caller].opcode == "async-start";
                              });
}

InstructionId AddBeside(Module& module, InstructionId beside, IdList operands) {
  Instruction added = {.operands = std::move(operands),
                       .name = absl::StrCat("k", module.instructions.size()),
                       .shape = kScalarShape};
  MakePlain(module, added);
  return module.Add(module[beside].parent, std::move(added));
}

void AddLongList(Module& module, Sampler& sampler) {
  const bool users = sampler.Wants(kManyUsers);
  if (!users && !sampler.Wants(kManyControlEdges)) return;
  const InstructionId hub = sampler.Draw(module.instructions.size());
  if (!CanHaveMoreUsers(module, hub)) return;
  const bool inwards = !users && sampler.Chance(60);
  int missing = sampler.DrawListLength();
  if (missing == 0) return;
  for (InstructionId id :
       module.computations[module[hub].parent].instructions) {
    const IdList& inputs =
        users ? module[id].operands : module[id].control_predecessors;
    missing -= inwards ? (id == hub ? inputs.size() : 0)
                       : std::ranges::count(inputs, hub) > 0;
  }
  // An operand keeps control successors clear of the defect dfs-control-edge.
  const InstructionId leaf =
      users || inwards ? kNoId : AddBeside(module, hub, {});
  for (; missing > 0; --missing) {
    const InstructionId added = AddBeside(module, hub,
                                          users     ? IdList{hub}
                                          : inwards ? IdList{}
                                                    : IdList{leaf});
    if (inwards) module[hub].control_predecessors.push_back(added);
    if (!inwards && !users) module[added].control_predecessors.push_back(hub);
  }
  sampler.Note(users ? kManyUsers : kManyControlEdges);
  MakeNamesUnique(module);
  Compact(module);
}

InstructionId BusiestOf(const Module& module, IdSpan ids) {
  absl::flat_hash_map<InstructionId, int> edges;
  for (InstructionId id : ids) {
    for (const IdList* inputs :
         {&module[id].operands, &module[id].control_predecessors}) {
      edges[id] += inputs->size();
      for (InstructionId input : *inputs) ++edges[input];
    }
  }
  return *std::ranges::max_element(ids, {},
                                   [&](InstructionId id) { return edges[id]; });
}

}  // namespace hlofuzz
