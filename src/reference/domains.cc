#include "reference/domains.h"

#include <map>

#include "absl/strings/str_cat.h"

namespace hlofuzz::reference {
namespace {

using Users = std::map<InstructionId, std::vector<InstructionId>>;

Region Flood(const Module& module, InstructionId start, const IdSet& cuts,
             Users& users) {
  IdSet members = {start};
  IdSet entering;
  IdSet leaving;
  std::vector<InstructionId> unvisited = {start};
  const auto meet = [&](InstructionId id, IdSet& boundaries) {
    if (cuts.contains(id)) {
      boundaries.insert(id);
    } else if (members.insert(id).second) {
      unvisited.push_back(id);
    }
  };
  while (!unvisited.empty()) {
    const InstructionId id = unvisited.back();
    unvisited.pop_back();
    for (InstructionId operand : module[id].operands) meet(operand, entering);
    for (InstructionId user : users[id]) meet(user, leaving);
  }
  Region region = {.members = {members.begin(), members.end()},
                   .entering = {entering.begin(), entering.end()},
                   .leaving = {leaving.begin(), leaving.end()}};
  for (InstructionId id : members) {
    if (module[id].opcode != "domain") region.instructions.push_back(id);
  }
  return region;
}

// The other instructions from which a path through `domains` alone leads here.
IdSet NearestPredecessors(const Module& module, InstructionId id,
                          const IdSet& domains) {
  IdSet seen;
  std::vector<InstructionId> unvisited = {id};
  while (!unvisited.empty()) {
    const Instruction& next = module[unvisited.back()];
    unvisited.pop_back();
    for (const IdList& inputs : {next.operands, next.control_predecessors}) {
      for (InstructionId input : inputs) {
        if (seen.insert(input).second && domains.contains(input)) {
          unvisited.push_back(input);
        }
      }
    }
  }
  std::erase_if(seen, [&](InstructionId s) { return domains.contains(s); });
  return seen;
}

}  // namespace

IdSet DomainsOfKind(const Module& module, absl::string_view kind) {
  IdSet domains;
  for (InstructionId id = 0; id < module.instructions.size(); ++id) {
    if (module.HasInstruction(id) && module[id].opcode == "domain" &&
        (kind.empty() || SidesOf(module[id]).kind == kind)) {
      domains.insert(id);
    }
  }
  return domains;
}

std::vector<Region> Regions(const Module& module, ComputationId computation,
                            const IdSet& cuts) {
  const Computation& owner = module.computations[computation];
  Users users;
  for (InstructionId id : owner.instructions) {
    for (auto operand : module[id].operands) users[operand].push_back(id);
  }
  std::vector<Region> regions;
  IdSet assigned;
  for (InstructionId id : owner.instructions) {
    if (cuts.contains(id)) {
      const InstructionId operand = module[id].operands[0];
      if (cuts.contains(operand)) {
        regions.push_back({.entering = {operand}, .leaving = {id}});
      }
      if (id == owner.root) regions.push_back({.entering = {id}});
    } else if (!assigned.contains(id)) {
      regions.push_back(Flood(module, id, cuts, users));
      assigned.insert(regions.back().members.begin(),
                      regions.back().members.end());
    }
  }
  return regions;
}

std::string DescribeMetadata(absl::string_view kind,
                             absl::string_view metadata) {
  return absl::StrCat(kind, " ", CanonicalMetadata(metadata));
}

std::set<std::string> MetadataShown(const Module& module,
                                    const Region& region) {
  std::set<std::string> shown;
  for (InstructionId id : region.entering) {
    const DomainSides sides = SidesOf(module[id]);
    shown.insert(DescribeMetadata(sides.kind, sides.user_side));
  }
  for (InstructionId id : region.leaving) {
    const DomainSides sides = SidesOf(module[id]);
    shown.insert(DescribeMetadata(sides.kind, sides.operand_side));
  }
  return shown;
}

Module WithoutDomains(const Module& module, const IdSet& domains) {
  const auto unwrap = [&](InstructionId& id) {
    while (domains.contains(id)) id = module[id].operands[0];
  };
  Module result = module;
  for (InstructionId id : domains) result.Remove(id);
  for (ComputationId computation : result.ComputationIds()) {
    unwrap(result.computations[computation].root);
    for (InstructionId id : result.computations[computation].instructions) {
      IdSet before = NearestPredecessors(module, id, domains);
      for (InstructionId& operand : result[id].operands) {
        unwrap(operand);
        before.erase(operand);
      }
      result[id].control_predecessors.assign(before.begin(), before.end());
    }
  }
  return result;
}

}  // namespace hlofuzz::reference
