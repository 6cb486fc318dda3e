#include "native/domain_remover.h"

#include <algorithm>

#include "base/status.h"
#include "hlo/graph.h"
#include "native/domain_map.h"

namespace hlofuzz::native {
namespace {

// Points an instruction past the removed domains among its predecessors. Those
// come earlier, so their own inputs have been pointed past any others already.
void SkipRemoved(const Module& module, Instruction& instruction) {
  const auto is_removed = [&](InstructionId id) {
    return module[id].parent == kNoId;
  };
  IdList& control = instruction.control_predecessors;
  IdList inherited;
  const auto skip = [&](InstructionId& input) {
    if (!is_removed(input)) return false;
    const Instruction& domain = module[input];
    inherited.insert(inherited.end(), domain.control_predecessors.begin(),
                     domain.control_predecessors.end());
    input = domain.operands[0];
    return true;
  };
  bool skipped = false;
  for (InstructionId& input : instruction.operands) skipped |= skip(input);
  for (InstructionId& input : control) skipped |= skip(input);
  if (!skipped) return;
  control.insert(control.end(), inherited.begin(), inherited.end());
  std::sort(control.begin(), control.end());
  control.erase(std::unique(control.begin(), control.end()), control.end());
}

void Bypass(Module& module, ComputationId id, IdSpan domains) {
  if (domains.empty()) return;
  const std::vector<InstructionId> order = *TopologicalOrder(module, id);
  for (InstructionId domain : domains) module[domain].parent = kNoId;
  for (InstructionId member : order) SkipRemoved(module, module[member]);
  Computation& computation = module.computations[id];
  if (!module.HasInstruction(computation.root)) {
    computation.root = module[computation.root].operands[0];
  }
  std::erase_if(computation.instructions, [&](InstructionId member) {
    return !module.HasInstruction(member);
  });
}

}  // namespace

absl::StatusOr<bool> RemoveDomains(Module& module, absl::string_view kind,
                                   Normalizer normalizer) {
  return RemoveDomainsOn({}, module, kind, normalizer);
}

absl::StatusOr<bool> RemoveDomainsOn(const Threads& threads, Module& module,
                                     absl::string_view kind,
                                     Normalizer normalizer) {
  const std::vector<ComputationId> computations =
      module.ComputationIdsOn(threads);
  const DomainMap map(module, computations, kind);

  for (const Region& region : map.regions()) {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto metadata, map.Verify(module, region));
    HLOFUZZ_RETURN_IF_ERROR(normalizer(region, metadata));
  }
  bool removed = false;
  for (ComputationId computation : computations) {
    std::vector<InstructionId> domains;
    for (InstructionId id : module.computations[computation].instructions) {
      if (map.RegionOf(id) < 0) domains.push_back(id);
    }
    Bypass(module, computation, domains);
    removed |= !domains.empty();
  }
  return removed;
}

int64_t RemoveExitDomains(Module& module, InstructionId id,
                          absl::string_view kind) {
  const ComputationId computation = module[id].parent;
  std::vector<InstructionId> domains;
  for (InstructionId user : module.computations[computation].instructions) {
    if (IsDomainOfKind(module[user], kind) && module[user].operands[0] == id) {
      domains.push_back(user);
    }
  }
  Bypass(module, computation, domains);
  return domains.size();
}

}  // namespace hlofuzz::native
