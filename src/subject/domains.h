#ifndef HLOFUZZ_SUBJECT_DOMAINS_H_
#define HLOFUZZ_SUBJECT_DOMAINS_H_

#include <functional>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "hlo/domain.h"

namespace hlofuzz {

class DomainMapUnderTest {
 public:
  virtual ~DomainMapUnderTest() = default;
  virtual std::vector<Region> Regions() = 0;
  virtual bool IsBoundary(InstructionId id) = 0;
  // An index into Regions(), or -1.
  virtual int64_t RegionOf(InstructionId id) = 0;
  virtual bool InSameRegion(InstructionId a, InstructionId b) = 0;
  virtual int64_t MetadataId(InstructionId id) = 0;
};

// The metadata is as text, or absent for a region with no boundary.
using RegionCallback = std::function<absl::Status(
    const Region&, std::optional<absl::string_view>)>;

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_DOMAINS_H_
