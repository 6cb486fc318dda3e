#ifndef HLOFUZZ_NATIVE_DOMAIN_MAP_H_
#define HLOFUZZ_NATIVE_DOMAIN_MAP_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/domain.h"
#include "hlo/module.h"
#include "native/dense_index.h"

namespace hlofuzz::native {

// An empty kind stands for every kind.
bool IsDomainOfKind(const Instruction& instruction, absl::string_view kind);

// The regions that the domains of one kind cut computations into. Two domains
// in a row, or one at the root, bound an empty region.
class DomainMap {
 public:
  DomainMap(const Module& module, absl::Span<const ComputationId> computations,
            absl::string_view kind);

  const std::vector<Region>& regions() const { return regions_; }

  // An index into regions(), or -1 for a domain of the kind or an instruction
  // of another computation.
  int32_t RegionOf(InstructionId id) const { return region_of_[id]; }
  bool InSameRegion(InstructionId a, InstructionId b) const {
    return RegionOf(a) >= 0 && RegionOf(a) == RegionOf(b);
  }
  // Equal for members of regions with the same metadata; 0 with no boundary.
  int32_t MetadataId(InstructionId id) const {
    return metadata_ids_[RegionOf(id)];
  }

 private:
  void AddRegions(const Module& module, IdSpan order, absl::string_view kind);
  void AddBoundaries(const Module& module, IdSpan order);
  void NumberMetadata(const Module& module);

  std::vector<Region> regions_;
  DenseIndex region_of_{IdSpan()};
  std::vector<int32_t> metadata_ids_;
};

// The metadata that all of a region's boundaries show it, none if it has no
// boundary, or an error if they differ.
absl::StatusOr<std::optional<absl::string_view>> VerifyRegion(
    const Module& module, const Region& region);
// The same, and faster for each further region.
absl::StatusOr<std::optional<absl::string_view>> VerifyRegionWith(
    SidesReader& reader, const Module& module, const Region& region);

// Verifies every region, for each of `kinds` or else each kind in the module.
absl::Status VerifyDomains(const Module& module,
                           std::vector<std::string> kinds = {});
// The same, in the computations of some threads.
absl::Status VerifyDomainsOn(const Threads& threads, const Module& module,
                             std::vector<std::string> kinds = {});

}  // namespace hlofuzz::native

#endif  // HLOFUZZ_NATIVE_DOMAIN_MAP_H_
