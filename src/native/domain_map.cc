#include "native/domain_map.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "base/status.h"
#include "hlo/graph.h"

namespace hlofuzz::native {
namespace {

struct Boundary {
  InstructionId domain;
  absl::string_view kind;
  absl::string_view metadata;
};

// The entering boundaries are numbered before the leaving ones.
Boundary BoundaryOf(const Module& module, const Region& region, size_t index,
                    SidesReader& reader) {
  const bool enters = index < region.entering.size();
  const InstructionId id = enters
                               ? region.entering[index]
                               : region.leaving[index - region.entering.size()];
  const DomainSides sides = reader.Of(module[id]);
  return {id, sides.kind, enters ? sides.user_side : sides.operand_side};
}

size_t BoundaryCount(const Region& region) {
  return region.entering.size() + region.leaving.size();
}

// The earliest member leads each set.
int32_t Leader(std::vector<int32_t>& leaders, int32_t member) {
  while (leaders[member] != member) {
    member = leaders[member] = leaders[leaders[member]];
  }
  return member;
}

}  // namespace

bool IsDomainOfKind(const Instruction& instruction, absl::string_view kind) {
  return IsDomain(instruction) &&
         (kind.empty() || SidesOf(instruction).kind == kind);
}

DomainMap::DomainMap(const Module& module,
                     absl::Span<const ComputationId> computations,
                     absl::string_view kind) {
  std::vector<InstructionId> order;
  for (ComputationId computation : computations) {
    const auto part = TopologicalOrder(module, computation);
    order.insert(order.end(), part->begin(), part->end());
  }
  AddRegions(module, order, kind);
  AddBoundaries(module, order);
  NumberMetadata(module);
}

void DomainMap::AddRegions(const Module& module, IdSpan order,
                           absl::string_view kind) {
  constexpr int32_t kCut = -1;
  const DenseIndex place(order);
  SidesReader reader;
  std::vector<int32_t> leaders(order.size(), kCut);
  for (int32_t i = 0; i < order.size(); ++i) {
    const Instruction& instruction = module[order[i]];
    if (IsDomain(instruction) &&
        (kind.empty() || reader.Of(instruction).kind == kind))
      continue;
    leaders[i] = i;
    for (InstructionId operand : module[order[i]].operands) {
      if (leaders[place[operand]] == kCut) continue;
      const int32_t a = Leader(leaders, i);
      const int32_t b = Leader(leaders, place[operand]);
      leaders[std::max(a, b)] = std::min(a, b);
    }
  }
  region_of_ = place;
  for (int32_t i = 0; i < order.size(); ++i) {
    const InstructionId id = order[i];
    if (leaders[i] == kCut) {
      region_of_.Set(id, DenseIndex::kAbsent);
      continue;
    }
    const int32_t leader = Leader(leaders, i);
    if (leader == i) regions_.emplace_back();
    region_of_.Set(id, leader == i ? static_cast<int32_t>(regions_.size()) - 1
                                   : RegionOf(order[leader]));
    Region& region = regions_[RegionOf(id)];
    region.members.push_back(id);
    if (!IsDomain(module[id])) region.instructions.push_back(id);
  }
}

void DomainMap::AddBoundaries(const Module& module, IdSpan order) {
  for (InstructionId id : order) {
    const int32_t region = RegionOf(id);
    for (InstructionId operand : module[id].operands) {
      const int32_t operand_region = RegionOf(operand);
      if (region >= 0 && operand_region < 0) {
        regions_[region].entering.push_back(operand);
      } else if (region < 0 && operand_region >= 0) {
        regions_[operand_region].leaving.push_back(id);
      } else if (region < 0) {
        regions_.push_back({.entering = {operand}, .leaving = {id}});
      }
    }
    if (region < 0 && module.computations[module[id].parent].root == id) {
      regions_.push_back({.entering = {id}});
    }
  }
  for (Region& region : regions_) {
    auto& entering = region.entering;
    std::sort(entering.begin(), entering.end());
    entering.erase(std::unique(entering.begin(), entering.end()),
                   entering.end());
  }
}

void DomainMap::NumberMetadata(const Module& module) {
  SidesReader reader;
  absl::flat_hash_map<std::pair<absl::string_view, std::string>, int32_t> ids;
  absl::flat_hash_map<std::pair<absl::string_view, absl::string_view>, int32_t>
      by_spelling;
  for (const Region& region : regions_) {
    int32_t& id = metadata_ids_.emplace_back(0);
    if (region.members.empty() || BoundaryCount(region) == 0) continue;
    const Boundary first = BoundaryOf(module, region, 0, reader);
    int32_t& known = by_spelling[{first.kind, first.metadata}];
    if (known == 0) {
      known = ids.try_emplace({first.kind, CanonicalMetadata(first.metadata)},
                              ids.size() + 1)
                  .first->second;
    }
    id = known;
  }
}

absl::StatusOr<std::optional<absl::string_view>> VerifyRegion(
    const Module& module, const Region& region) {
  SidesReader reader;
  return VerifyRegionWith(reader, module, region);
}

absl::StatusOr<std::optional<absl::string_view>> VerifyRegionWith(
    SidesReader& reader, const Module& module, const Region& region) {
  if (BoundaryCount(region) == 0) return std::nullopt;
  const Boundary first = BoundaryOf(module, region, 0, reader);
  for (size_t i = 1; i < BoundaryCount(region); ++i) {
    const Boundary other = BoundaryOf(module, region, i, reader);
    if (other.kind == first.kind && (other.metadata == first.metadata ||
                                     CanonicalMetadata(other.metadata) ==
                                         CanonicalMetadata(first.metadata))) {
      continue;
    }
    return Invalid("domain ", module[first.domain].name, " shows a region ",
                   first.kind, " ", first.metadata, ", but ",
                   module[other.domain].name, " shows it ", other.kind, " ",
                   other.metadata);
  }
  return first.metadata;
}

absl::Status VerifyDomains(const Module& module,
                           std::vector<std::string> kinds) {
  return VerifyDomainsOn({}, module, std::move(kinds));
}

absl::Status VerifyDomainsOn(const Threads& threads, const Module& module,
                             std::vector<std::string> kinds) {
  if (kinds.empty()) {
    for (const Instruction& instruction : module.instructions) {
      if (instruction.parent == kNoId || !IsDomain(instruction)) continue;
      const absl::string_view kind = SidesOf(instruction).kind;
      if (std::find(kinds.begin(), kinds.end(), kind) == kinds.end()) {
        kinds.emplace_back(kind);
      }
    }
  }
  SidesReader reader;
  for (const std::string& kind : kinds) {
    const DomainMap map(module, module.ComputationIdsOn(threads), kind);
    for (const Region& region : map.regions()) {
      HLOFUZZ_RETURN_IF_ERROR(
          VerifyRegionWith(reader, module, region).status());
    }
  }
  return absl::OkStatus();
}

}  // namespace hlofuzz::native
