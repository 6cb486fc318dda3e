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

  // As VerifyRegion, for one of regions(). It reads no text where all the
  // boundaries spell their metadata alike.
  absl::StatusOr<std::optional<absl::string_view>> Verify(
      const Module& module, const Region& region) const;

 private:
  // Numbers that are equal where domains spell a kind and metadata alike.
  struct Spellings {
    int32_t operand_side = 0;
    int32_t user_side = 0;
  };
  class SpellingReader;
  struct Cuts;

  Cuts Cut(const Module& module, IdSpan order, absl::string_view kind);
  void AddRegions(IdSpan order, Cuts& cuts);
  void AddBoundaries(const Cuts& cuts);
  void NumberMetadata(const Module& module);
  int32_t SpellingOf(const Region& region, size_t boundary) const;

  std::vector<Region> regions_;
  DenseIndex place_{IdSpan()};
  DenseIndex region_of_{IdSpan()};
  std::vector<Spellings> spellings_;         // By place.
  std::vector<absl::string_view> metadata_;  // By spelling.
  std::vector<int32_t> metadata_ids_;
};

// The metadata that all of a region's boundaries show it, none if it has no
// boundary, or an error if they differ.
absl::StatusOr<std::optional<absl::string_view>> VerifyRegion(
    const Module& module, const Region& region);

// Verifies every region, for each of `kinds` or else each kind in the module.
absl::Status VerifyDomains(const Module& module,
                           std::vector<std::string> kinds = {});
// The same, in the computations of some threads.
absl::Status VerifyDomainsOn(const Threads& threads, const Module& module,
                             std::vector<std::string> kinds = {});

}  // namespace hlofuzz::native

#endif  // HLOFUZZ_NATIVE_DOMAIN_MAP_H_
