// The xla subject: each interface of subject.h in terms of XLA's own class.

#include <sstream>
#include <utility>

#include "absl/strings/str_split.h"
#include "base/status.h"
#include "hlo/graph.h"
#include "subject/builtin.h"
#include "subject/parts.h"
#include "subject/xla/admit.h"
#include "subject/xla/xla_module.h"
#include "tensorflow/core/public/version.h"
#include "xla/hlo/analysis/hlo_dfs_reachability.h"
#include "xla/hlo/analysis/hlo_reachability.h"
#include "xla/hlo/ir/hlo_schedule.h"
#include "xla/service/hlo_domain_map.h"
#include "xla/service/hlo_domain_remover.h"
#include "xla/service/hlo_domain_verifier.h"

namespace hlofuzz {
namespace {

using xla::HloInstruction;
using xla::HloReachabilityMap;

static_assert(sizeof(xla::HloSchedule) == 72 &&
                  sizeof(xla::HloInstructionSequence) == 48,
              "an edited hlo_schedule.h must keep its data members, since the "
              "library's HloModule holds a schedule");

const XlaModule& ModuleOf(const LoadedModule& loaded);

absl::flat_hash_set<absl::string_view> AsSet(const Threads& threads) {
  return {threads.begin(), threads.end()};
}

template <typename Interface, typename Xla>
class Queries : public Interface {
 public:
  Queries(const XlaModule& module, std::unique_ptr<Xla> map)
      : module_(module), map_(std::move(map)) {}

  bool IsReachable(InstructionId from, InstructionId to) override {
    return map_->IsReachable(Get(from), Get(to));
  }
  bool IsConnected(InstructionId a, InstructionId b) override {
    return map_->IsConnected(Get(a), Get(b));
  }
  bool IsPresent(const LoadedModule& owner, InstructionId id) override {
    return map_->IsPresent(ModuleOf(owner).instruction(id));
  }
  std::function<int64_t()> PrepareQueries(const IdPairs& reachable,
                                          const IdPairs& connected) override {
    const auto translated = [&](const IdPairs& pairs) {
      std::vector<std::pair<const HloInstruction*, const HloInstruction*>> list;
      for (const auto& [a, b] : pairs) list.emplace_back(Get(a), Get(b));
      return list;
    };
    return Interface::Asking(*map_, translated(reachable),
                             translated(connected));
  }

 protected:
  const HloInstruction* Get(InstructionId id) const {
    return module_.instruction(id);
  }
  auto Get(IdSpan ids) const {
    return module_.instructions<const HloInstruction*>(ids);
  }

  const XlaModule& module_;
  std::unique_ptr<Xla> map_;
};

class Map : public Queries<ReachabilityUnderTest, HloReachabilityMap> {
 public:
  using Queries::Queries;

  void SetReachable(InstructionId from, InstructionId to) override {
    map_->SetReachable(Get(from), Get(to));
  }
  bool SetToUnion(IdSpan inputs, InstructionId id) override {
    return map_->SetReachabilityToUnion(Get(inputs), Get(id));
  }
  void FastSetToUnion(IdSpan inputs, InstructionId id, bool by_index) override {
    if (!by_index) {
      return map_->FastSetReachabilityToUnion(Get(inputs), Get(id));
    }
    std::vector<HloReachabilityMap::Index> indices;
    for (auto* input : Get(inputs)) indices.push_back(map_->GetIndex(input));
    map_->FastSetReachabilityToUnion(indices, map_->GetIndex(Get(id)));
  }
  void Replace(InstructionId original, InstructionId replacement) override {
    map_->Replace(Get(original), Get(replacement));
  }
  void UpdateThrough(InstructionId id) override {
    map_->UpdateReachabilityThroughInstruction(Get(id));
  }
};

class Schedule : public ScheduleUnderTest {
 public:
  Schedule(XlaModule& module, Threads threads)
      : module_(module),
        threads_(std::move(threads)),
        schedule_(&module.module()) {}

  // In both of XLA's ways.
  void SetSequence(ComputationId id, IdSpan sequence) override {
    const xla::HloComputation* computation = module_.computation(id);
    const auto instructions = module_.instructions(sequence);
    if (sequence.size() % 2 == 0)
      return schedule_.set_sequence(computation, instructions);
    schedule_.GetOrCreateSequence(computation) =
        xla::HloInstructionSequence(instructions);
  }
  void RemoveSequence(ComputationId computation) override {
    schedule_.remove_computation(module_.computation(computation));
  }
  Sequences Read() override { return Translate(schedule_); }
  absl::Status Verify() override { return schedule_.Verify(); }
  absl::Status Update() override { return schedule_.Update(AsSet(threads_)); }
  std::optional<absl::Status> Save() override {
    return schedule_.ToProto().status();
  }
  bool SkipsRemovedComputations() const override { return true; }
  absl::StatusOr<Sequences> RoundTrip() override {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto proto, schedule_.ToProto());
    return Load(proto);
  }
  absl::StatusOr<Sequences> LoadProtoOf(const Sequences& sequences) override {
    xla::HloScheduleProto proto;
    for (const auto& [computation, sequence] : sequences) {
      auto& ids =
          (*proto.mutable_sequences())[module_.XlaComputationId(computation)];
      for (InstructionId id : sequence) {
        ids.add_instruction_ids(module_.XlaInstructionId(id));
      }
    }
    return Load(proto);
  }
  std::optional<std::vector<InstructionId>> Printed() override {
    absl::flat_hash_map<absl::string_view, InstructionId> ids;
    for (const xla::HloComputation* owner : module_.module().computations()) {
      for (const HloInstruction* member : owner->instructions()) {
        ids[member->name()] = module_.OurInstructionId(member->unique_id());
      }
    }
    std::ostringstream text;
    text << schedule_;
    std::vector<InstructionId> named;
    for (absl::string_view word :
         absl::StrSplit(text.view(), absl::ByAnyChar(" \n,%"))) {
      if (ids.contains(word)) named.push_back(ids[word]);
    }
    return named;
  }

 private:
  absl::StatusOr<Sequences> Load(const xla::HloScheduleProto& proto) {
    HLOFUZZ_ASSIGN_OR_RETURN(
        const xla::HloSchedule loaded,
        xla::HloSchedule::CreateFromProto(&module_.module(), proto));
    return Translate(loaded);
  }

  Sequences Translate(const xla::HloSchedule& schedule) const {
    Sequences sequences;
    for (const auto& [computation, sequence] : schedule.sequences()) {
      auto& ids = sequences[module_.OurComputationId(computation)];
      for (int id : sequence.ids()) ids.push_back(module_.OurInstructionId(id));
    }
    return sequences;
  }

  XlaModule& module_;
  Threads threads_;
  xla::HloSchedule schedule_;
};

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

class DomainMap : public DomainMapUnderTest {
 public:
  DomainMap(const XlaModule& module, std::unique_ptr<xla::HloDomainMap> map)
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

class Loaded : public LoadedModule {
 public:
  explicit Loaded(const Module& model) : xla_(model) {}

  absl::Status Build() {
    absl::Status status = xla_.Build();
    if (xla_.unbuilt() == kNoId) return status;
    return At(PlaceOf(xla_.model()[xla_.unbuilt()], ""), status);
  }
  const XlaModule& xla() const { return xla_; }

  absl::Status Mirror(const Edit& edit) override { return xla_.Mirror(edit); }
  void CleanUp() override { xla_.module().Cleanup(); }
  Module Export() override { return xla_.Export(); }
  bool SelectThreads(const Threads& threads) override {
    threads_ = threads;
    return true;
  }

  std::unique_ptr<ReachabilityUnderTest> BuildMap(ComputationId id,
                                                  MapEdges edges) override {
    const xla::HloComputation* computation = xla_.computation(id);
    if (edges == MapEdges::kAll) {
      return std::make_unique<Map>(xla_,
                                   HloReachabilityMap::Build(computation));
    }
    if (edges == MapEdges::kNone) {
      return std::make_unique<Map>(
          xla_, std::make_unique<HloReachabilityMap>(
                    xla_.instructions<const HloInstruction*>(
                        xla_.model().computations[id].instructions)));
    }
    const auto select = [edges](const HloInstruction* user,
                                std::vector<HloInstruction*>* inputs) {
      const auto add = [&](const auto& list) {
        inputs->insert(inputs->end(), list.begin(), list.end());
      };
      edges == MapEdges::kOperands ? add(user->operands())
                                   : add(user->control_predecessors());
    };
    return std::make_unique<Map>(
        xla_, HloReachabilityMap::BuildWithRestrictions(computation, select));
  }
  std::unique_ptr<ReachabilityQueries> BuildSearch(ComputationId id) override {
    using xla::HloDfsReachability;
    return std::make_unique<Queries<ReachabilityQueries, HloDfsReachability>>(
        xla_, HloDfsReachability::Build(xla_.computation(id)));
  }

  std::unique_ptr<ScheduleUnderTest> NewSchedule() override {
    return std::make_unique<Schedule>(xla_, threads_);
  }

  absl::StatusOr<std::unique_ptr<DomainMapUnderTest>> BuildDomainMap(
      std::optional<ComputationId> id, const std::string& kind) override {
    HLOFUZZ_ASSIGN_OR_RETURN(
        auto map, id ? xla::HloDomainMap::Create(xla_.computation(*id), kind)
                     : xla::HloDomainMap::Create(&xla_.module(), kind));
    return std::make_unique<DomainMap>(xla_, std::move(map));
  }
  absl::Status VerifyDomains(const std::vector<std::string>& kinds) override {
    return RunDomainVerifier(kinds).status();
  }
  absl::StatusOr<bool> RunDomainVerifier(
      const std::vector<std::string>& kinds) override {
    return xla::HloDomainVerifier(kinds).Run(&xla_.module(), AsSet(threads_));
  }
  absl::StatusOr<bool> RemoveDomains(const std::string& kind,
                                     RegionCallback normalizer) override {
    const auto normalize = [&](const xla::DomainMetadata::Domain& domain,
                               const xla::DomainMetadata* metadata) {
      const Region region = Translate(xla_, domain);
      return metadata == nullptr ? normalizer(region, std::nullopt)
                                 : normalizer(region, metadata->ToString());
    };
    return xla::HloDomainRemover(kind, normalize)
        .Run(&xla_.module(), AsSet(threads_));
  }
  absl::StatusOr<int64_t> RemoveExitDomains(InstructionId id,
                                            const std::string& kind) override {
    return xla::HloDomainRemover::RemoveExitDomains(xla_.instruction(id), kind);
  }
  std::function<absl::StatusOr<bool>()> PrepareDomainRemoval(
      const std::string& kind) override {
    return [this, kind] {
      return xla::HloDomainRemover(
                 kind, [](auto&, auto*) { return absl::OkStatus(); })
          .Run(&xla_.module());
    };
  }

 private:
  XlaModule xla_;
  Threads threads_;
};

const XlaModule& ModuleOf(const LoadedModule& loaded) {
  return static_cast<const Loaded&>(loaded).xla();
}

class Xla : public Subject {
 public:
  std::string name() const override { return "xla"; }
  std::string description() const override {
    return absl::StrCat("the XLA of TensorFlow ", TF_VERSION_STRING);
  }
  absl::StatusOr<std::unique_ptr<LoadedModule>> Load(
      const Module& module) const override {
    auto loaded = std::make_unique<Loaded>(module);
    HLOFUZZ_RETURN_IF_ERROR(loaded->Build());
    return loaded;
  }
  absl::Status Validate(const Module& module) const override {
    return VerifyWithXla(module, /*unique_channels=*/false);
  }
  absl::StatusOr<std::vector<std::string>> Admit(
      Module& module, absl::string_view source) const override {
    return AdmitToXla(module, source);
  }
  const Loader* loader() const override { return &XlaLoader(); }
  const Builder* builder() const override { return &XlaBuilder(); }
  const Tokens* tokens() const override { return &TensorFlowTokens(); }
  const Passes* passes() const override { return &XlaPasses(); }
  // A dense matrix of 512 MB; a property holds two.
  int64_t max_map_size() const override { return 1 << 16; }
};

}  // namespace

const Subject& XlaSubject() {
  static const Xla kSubject;
  return kSubject;
}

}  // namespace hlofuzz
