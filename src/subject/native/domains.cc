#include "native/domain_map.h"
#include "native/domain_remover.h"
#include "subject/native/graphs.h"

namespace hlofuzz {

namespace {

class NativeDomainMap : public DomainMapUnderTest {
 public:
  NativeDomainMap(const Module& module, const std::vector<ComputationId>& scope,
                  const std::string& kind)
      : module_(module), kind_(kind), native_(module, scope, kind) {}

  std::vector<Region> Regions() override { return native_.regions(); }
  bool IsBoundary(InstructionId id) override {
    return native::IsDomainOfKind(module_[id], kind_);
  }
  int64_t RegionOf(InstructionId id) override { return native_.RegionOf(id); }
  bool InSameRegion(InstructionId a, InstructionId b) override {
    return native_.InSameRegion(a, b);
  }
  int64_t MetadataId(InstructionId id) override {
    return native_.MetadataId(id);
  }

 private:
  const Module& module_;
  std::string kind_;
  native::DomainMap native_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<DomainMapUnderTest>> NativeGraph::BuildDomainMap(
    std::optional<ComputationId> computation, const std::string& kind) {
  return std::make_unique<NativeDomainMap>(
      module(),
      computation ? std::vector{*computation} : module().ComputationIds(),
      kind);
}

absl::Status NativeGraph::VerifyDomains(const std::vector<std::string>& kinds) {
  return threads_.empty() ? native::VerifyDomains(module(), kinds)
                          : native::VerifyDomainsOn(threads_, module(), kinds);
}

absl::StatusOr<bool> NativeGraph::RemoveDomains(const std::string& kind,
                                                RegionCallback normalizer) {
  return threads_.empty()
             ? native::RemoveDomains(Mutable(), kind, normalizer)
             : native::RemoveDomainsOn(threads_, Mutable(), kind, normalizer);
}

absl::StatusOr<int64_t> NativeGraph::RemoveExitDomains(
    InstructionId id, const std::string& kind) {
  return native::RemoveExitDomains(Mutable(), id, kind);
}

std::function<absl::StatusOr<bool>()> NativeGraph::PrepareDomainRemoval(
    const std::string& kind) {
  Mutable();
  return LoadedModule::PrepareDomainRemoval(kind);
}

}  // namespace hlofuzz
