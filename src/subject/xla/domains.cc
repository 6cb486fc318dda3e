#include "subject/xla/graphs.h"
#include "xla/service/hlo_domain_map.h"
#include "xla/service/hlo_domain_remover.h"
#include "xla/service/hlo_domain_verifier.h"

namespace hlofuzz {

namespace {

using xla::HloInstruction;

Region Translate(const XlaModule& module,
                 const xla::DomainMetadata::Domain& domain) {
  const auto ids = [&](const auto& instructions) {
    std::vector<InstructionId> list;
    for (const HloInstruction* instruction : instructions) {
      list.push_back(module.OurInstructionId(instruction->unique_id()));
    }
    return list;
  };
  return {ids(domain.reach_set), ids(domain.instructions),
          ids(domain.enter_domains), ids(domain.exit_domains)};
}

class XlaDomainMap : public DomainMapUnderTest {
 public:
  XlaDomainMap(const XlaModule& module, std::unique_ptr<xla::HloDomainMap> map)
      : module_(module), map_(std::move(map)) {}

  std::vector<Region> Regions() override {
    std::vector<Region> regions;
    for (const auto& domain : map_->GetDomains()) {
      regions.push_back(Translate(module_, *domain));
    }
    return regions;
  }
  bool IsBoundary(InstructionId id) override {
    return map_->IsDomainInstruction(module_.instruction(id));
  }
  int64_t RegionOf(InstructionId id) override {
    return map_->GetDomainId(module_.instruction(id));
  }
  bool InSameRegion(InstructionId a, InstructionId b) override {
    return map_->InSameDomain(module_.instruction(a), module_.instruction(b));
  }
  int64_t MetadataId(InstructionId id) override {
    return map_->GetDomainMetadataId(module_.instruction(id));
  }

 private:
  const XlaModule& module_;
  std::unique_ptr<xla::HloDomainMap> map_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<DomainMapUnderTest>> XlaGraph::BuildDomainMap(
    std::optional<ComputationId> id, const std::string& kind) {
  HLOFUZZ_ASSIGN_OR_RETURN(
      auto map, id ? xla::HloDomainMap::Create(xla_.computation(*id), kind)
                   : xla::HloDomainMap::Create(&xla_.module(), kind));
  return std::make_unique<XlaDomainMap>(xla_, std::move(map));
}

absl::Status XlaGraph::VerifyDomains(const std::vector<std::string>& kinds) {
  return RunDomainVerifier(kinds).status();
}

absl::StatusOr<bool> XlaGraph::RunDomainVerifier(
    const std::vector<std::string>& kinds) {
  return xla::HloDomainVerifier(kinds).Run(&xla_.module(), AsSet(threads_));
}

absl::StatusOr<bool> XlaGraph::RemoveDomains(const std::string& kind,
                                             RegionCallback normalizer) {
  const auto normalize = [&](const xla::DomainMetadata::Domain& domain,
                             const xla::DomainMetadata* metadata) {
    const Region region = Translate(xla_, domain);
    return metadata == nullptr ? normalizer(region, std::nullopt)
                               : normalizer(region, metadata->ToString());
  };
  return xla::HloDomainRemover(kind, normalize)
      .Run(&xla_.module(), AsSet(threads_));
}

absl::StatusOr<int64_t> XlaGraph::RemoveExitDomains(InstructionId id,
                                                    const std::string& kind) {
  return xla::HloDomainRemover::RemoveExitDomains(xla_.instruction(id), kind);
}

std::function<absl::StatusOr<bool>()> XlaGraph::PrepareDomainRemoval(
    const std::string& kind) {
  return [this, kind] {
    return xla::HloDomainRemover(kind,
                                 [](auto&, auto*) { return absl::OkStatus(); })
        .Run(&xla_.module());
  };
}

}  // namespace hlofuzz
