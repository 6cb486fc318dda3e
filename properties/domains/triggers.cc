#include "properties/domains/triggers.h"

#include <set>

#include "absl/strings/match.h"
#include "hlo/graph.h"
#include "hlo/opcodes.h"
#include "hlo/shape.h"
#include "properties/domains/regions.h"

namespace hlofuzz {

namespace {

using Removed = std::optional<Case>;

Removed ControlEdgeOnDomain(const Case& original) {
  const auto domains =
      reference::DomainsOfKind(original.module, KindOf(original));
  return WithoutControlEdges(
      original, [&](InstructionId from, InstructionId to) {
        return domains.contains(from) || domains.contains(to);
      });
}

// The fused parameters of a fusion that receives one value twice once the
// domains are gone, and those of the fusions inside it.
Removed ControlEdgeOnMergedParameter(const Case& original) {
  const Module& module = original.module;
  const auto domains = reference::DomainsOfKind(module, KindOf(original));
  std::set<ComputationId> merged;
  for (InstructionId id = module.instructions.size() - 1; id >= 0; --id) {
    if (module[id].opcode != "fusion") continue;
    std::set<InstructionId> values;
    bool has_domain = false;
    for (InstructionId operand : module[id].operands) {
      for (; domains.contains(operand); operand = module[operand].operands[0]) {
        has_domain = true;
      }
      values.insert(operand);
    }
    if (merged.contains(module[id].parent) ||
        (has_domain && values.size() < module[id].operands.size())) {
      merged.insert(module[id].callees[0].id);
    }
  }
  const auto is_merged = [&](InstructionId id) {
    return module[id].opcode == "parameter" &&
           merged.contains(module[id].parent);
  };
  return WithoutControlEdges(original,
                             [&](InstructionId from, InstructionId to) {
                               return is_merged(from) || is_merged(to);
                             });
}

// Gives each a user.
Removed UnusedDomain(const Case& original) {
  const Module& module = original.module;
  const std::vector<int32_t> uses = UseCounts(module);
  Removed result;
  for (InstructionId id : reference::DomainsOfKind(module, KindOf(original))) {
    if (uses[id] > 0 || module.computations[module[id].parent].root == id) {
      continue;
    }
    if (!result) result = original;
    Instruction user = {.operands = {id},
                        .name = module[id].name + ".user",
                        .shape = kScalarShape};
    MakePlain(module, user);
    result->module.Add(module[id].parent, std::move(user));
  }
  if (result) MakeNamesUnique(result->module);
  return result;
}

// Spells a tuple of equal shardings as the one sharding.
Removed TupleOfEqualShardings(const Case& original) {
  Removed result;
  for (InstructionId id :
       reference::DomainsOfKind(original.module, kShardingKind)) {
    const DomainSides sides = SidesOf(original.module[id]);
    const auto respelled = [](absl::string_view side) {
      std::string single = CanonicalMetadata(side);
      return absl::StartsWith(side, "{{") && !absl::StartsWith(single, "{{")
                 ? single
                 : std::string(side);
    };
    const std::string operand_side = respelled(sides.operand_side);
    const std::string user_side = respelled(sides.user_side);
    if (operand_side == sides.operand_side && user_side == sides.user_side) {
      continue;
    }
    if (!result) result = original;
    SetSides(result->module[id], {sides.kind, operand_side, user_side});
  }
  return result;
}

}  // namespace

std::vector<Trigger> DomainTriggers() {
  return {{"unused-domain", UnusedDomain},
          {"control-edge-on-domain", ControlEdgeOnDomain},
          {"control-edge-on-merged-parameter", ControlEdgeOnMergedParameter},
          {"tuple-of-equal-shardings", TupleOfEqualShardings}};
}

}  // namespace hlofuzz
