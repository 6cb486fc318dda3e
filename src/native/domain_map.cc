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
bool Enters(const Region& region, size_t boundary) {
  return boundary < region.entering.size();
}

InstructionId DomainAt(const Region& region, size_t boundary) {
  return Enters(region, boundary)
             ? region.entering[boundary]
             : region.leaving[boundary - region.entering.size()];
}

Boundary BoundaryOf(const Module& module, const Region& region, size_t index) {
  const InstructionId id = DomainAt(region, index);
  const DomainSides sides = SidesOf(module[id]);
  return {id, sides.kind,
          Enters(region, index) ? sides.user_side : sides.operand_side};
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

// Domains mostly share a few texts, so each is parsed once.
class DomainMap::SpellingReader {
 public:
  struct Read {
    absl::string_view kind;
    Spellings spellings;
  };

  explicit SpellingReader(std::vector<absl::string_view>& metadata)
      : metadata_(metadata) {}

  const Read& Of(const Instruction& domain) {
    const auto [entry, is_new] = by_text_.try_emplace(
        {FindAttribute(domain.attributes, "domain"),
         FindAttribute(domain.attributes, "frontend_attributes")});
    if (is_new) {
      const DomainSides sides = SidesOf(domain);
      entry->second = {sides.kind,
                       {NumberOf(sides.kind, sides.operand_side),
                        NumberOf(sides.kind, sides.user_side)}};
    }
    return entry->second;
  }

 private:
  using Texts = std::pair<absl::string_view, absl::string_view>;

  int32_t NumberOf(absl::string_view kind, absl::string_view metadata) {
    const auto [entry, is_new] =
        numbers_.try_emplace({kind, metadata}, metadata_.size());
    if (is_new) metadata_.emplace_back(metadata);
    return entry->second;
  }

  std::vector<absl::string_view>& metadata_;

  absl::flat_hash_map<Texts, Read> by_text_;
  absl::flat_hash_map<Texts, int32_t> numbers_;
};

// All that the regions need from the instructions, which are far apart in
// memory and so are read once.
struct DomainMap::Cuts {
  static constexpr int32_t kCut = -1;

  std::vector<int32_t> leaders;  // By place.
  std::vector<bool> is_domain;   // By place, and of any kind.
  // Operands and their users, where either is cut. A root's user is kNoId.
  std::vector<std::pair<InstructionId, InstructionId>> edges;
};

DomainMap::DomainMap(const Module& module,
                     absl::Span<const ComputationId> computations,
                     absl::string_view kind) {
  std::vector<InstructionId> order;
  for (ComputationId computation : computations) {
    const auto part = TopologicalOrder(module, computation);
    order.insert(order.end(), part->begin(), part->end());
  }
  place_ = DenseIndex(order);
  Cuts cuts = Cut(module, order, kind);
  AddRegions(order, cuts);
  AddBoundaries(cuts);
  NumberMetadata(module);
}

DomainMap::Cuts DomainMap::Cut(const Module& module, IdSpan order,
                               absl::string_view kind) {
  Cuts cuts = {.leaders = std::vector<int32_t>(order.size()),
               .is_domain = std::vector<bool>(order.size())};
  std::vector<int32_t>& leaders = cuts.leaders;
  spellings_.resize(order.size());
  SpellingReader reader(metadata_);
  for (int32_t i = 0; i < order.size(); ++i) {
    const InstructionId id = order[i];
    const Instruction& instruction = module[id];
    bool is_cut = false;
    if (IsDomain(instruction)) {
      const SpellingReader::Read& read = reader.Of(instruction);
      cuts.is_domain[i] = true;
      spellings_[i] = read.spellings;
      is_cut = kind.empty() || read.kind == kind;
    }
    leaders[i] = is_cut ? Cuts::kCut : i;
    for (InstructionId operand : instruction.operands) {
      if (is_cut || leaders[place_[operand]] == Cuts::kCut) {
        cuts.edges.emplace_back(operand, id);
        continue;
      }
      const int32_t a = Leader(leaders, i);
      const int32_t b = Leader(leaders, place_[operand]);
      leaders[std::max(a, b)] = std::min(a, b);
    }
    if (is_cut && module.computations[instruction.parent].root == id)
      cuts.edges.emplace_back(id, kNoId);
  }
  return cuts;
}

void DomainMap::AddRegions(IdSpan order, Cuts& cuts) {
  region_of_ = place_;
  for (int32_t i = 0; i < order.size(); ++i) {
    const InstructionId id = order[i];
    if (cuts.leaders[i] == Cuts::kCut) {
      region_of_.Set(id, DenseIndex::kAbsent);
      continue;
    }
    const int32_t leader = Leader(cuts.leaders, i);
    if (leader == i) regions_.emplace_back();
    region_of_.Set(id, leader == i ? static_cast<int32_t>(regions_.size()) - 1
                                   : RegionOf(order[leader]));
    Region& region = regions_[RegionOf(id)];
    region.members.push_back(id);
    if (!cuts.is_domain[i]) region.instructions.push_back(id);
  }
}

void DomainMap::AddBoundaries(const Cuts& cuts) {
  for (const auto& [operand, user] : cuts.edges) {
    if (user == kNoId) {
      regions_.push_back({.entering = {operand}});
    } else if (RegionOf(user) >= 0) {
      regions_[RegionOf(user)].entering.push_back(operand);
    } else if (RegionOf(operand) >= 0) {
      regions_[RegionOf(operand)].leaving.push_back(user);
    } else {
      regions_.push_back({.entering = {operand}, .leaving = {user}});
    }
  }
  for (Region& region : regions_) {
    auto& entering = region.entering;
    std::sort(entering.begin(), entering.end());
    entering.erase(std::unique(entering.begin(), entering.end()),
                   entering.end());
  }
}

int32_t DomainMap::SpellingOf(const Region& region, size_t boundary) const {
  const Spellings& spellings = spellings_[place_[DomainAt(region, boundary)]];
  return Enters(region, boundary) ? spellings.user_side
                                  : spellings.operand_side;
}

void DomainMap::NumberMetadata(const Module& module) {
  absl::flat_hash_map<std::pair<absl::string_view, std::string>, int32_t> ids;
  absl::flat_hash_map<int32_t, int32_t> by_spelling;
  for (const Region& region : regions_) {
    int32_t& id = metadata_ids_.emplace_back(0);
    if (region.members.empty() || BoundaryCount(region) == 0) continue;
    int32_t& known = by_spelling[SpellingOf(region, 0)];
    if (known == 0) {
      const Boundary first = BoundaryOf(module, region, 0);
      known = ids.try_emplace({first.kind, CanonicalMetadata(first.metadata)},
                              ids.size() + 1)
                  .first->second;
    }
    id = known;
  }
}

absl::StatusOr<std::optional<absl::string_view>> DomainMap::Verify(
    const Module& module, const Region& region) const {
  if (BoundaryCount(region) == 0) return std::nullopt;
  const int32_t first = SpellingOf(region, 0);
  for (size_t i = 1; i < BoundaryCount(region); ++i) {
    if (SpellingOf(region, i) != first) return VerifyRegion(module, region);
  }
  return metadata_[first];
}

absl::StatusOr<std::optional<absl::string_view>> VerifyRegion(
    const Module& module, const Region& region) {
  if (BoundaryCount(region) == 0) return std::nullopt;
  const Boundary first = BoundaryOf(module, region, 0);
  for (size_t i = 1; i < BoundaryCount(region); ++i) {
    const Boundary other = BoundaryOf(module, region, i);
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

  for (const std::string& kind : kinds) {
    const DomainMap map(module, module.ComputationIdsOn(threads), kind);
    for (const Region& region : map.regions()) {
      HLOFUZZ_RETURN_IF_ERROR(map.Verify(module, region).status());
    }
  }
  return absl::OkStatus();
}

}  // namespace hlofuzz::native
