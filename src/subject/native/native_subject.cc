#include <utility>

#include "base/status.h"
#include "native/domain_map.h"
#include "native/domain_remover.h"
#include "native/reachability_map.h"
#include "native/reachability_search.h"
#include "native/schedule.h"
#include "subject/builtin.h"
#include "subject/parts.h"

namespace hlofuzz {
namespace {

const Module& ModuleOf(const LoadedModule& loaded);

template <typename Interface, typename Native>
class Queries : public Interface {
 public:
  explicit Queries(Native native) : native_(std::move(native)) {}

  bool IsReachable(InstructionId from, InstructionId to) override {
    return native_.IsReachable(from, to);
  }
  bool IsConnected(InstructionId a, InstructionId b) override {
    return native_.IsConnected(a, b);
  }
  bool IsPresent(const LoadedModule& owner, InstructionId id) override {
    return native_.IsPresent(ModuleOf(owner), id);
  }

 protected:
  Native native_;
};

class Map : public Queries<ReachabilityUnderTest, native::ReachabilityMap> {
 public:
  using Queries::Queries;

  void SetReachable(InstructionId from, InstructionId to) override {
    native_.SetReachable(from, to);
    SometimesShrink(to);
  }
  bool SetToUnion(IdSpan inputs, InstructionId id) override {
    return native_.SetReachabilityToUnion(inputs, id);
  }
  void FastSetToUnion(IdSpan inputs, InstructionId id, bool) override {
    native_.FastSetReachabilityToUnion(inputs, id);
    SometimesShrink(id);
  }
  void Replace(InstructionId original, InstructionId replacement) override {
    native_.Replace(original, replacement);
  }
  void UpdateThrough(InstructionId id) override {
    native_.UpdateReachabilityThroughInstruction(id);
    SometimesShrink(id);
  }

 private:
  // By itself, a large map collects only after thousands of changes.
  void SometimesShrink(InstructionId changed) {
    if (changed % 3 != 0) native_.ShrinkToFit();
  }
};

class Schedule : public ScheduleUnderTest {
 public:
  Schedule(const Module& module, Threads threads)
      : module_(module), threads_(std::move(threads)), native_(module) {}

  void SetSequence(ComputationId computation, IdSpan sequence) override {
    native_.SetSequence(computation, {sequence.begin(), sequence.end()});
  }
  void RemoveSequence(ComputationId computation) override {
    native_.RemoveSequence(computation);
  }
  Sequences Read() override { return native_.sequences(); }
  absl::Status Verify() override { return native_.Verify(); }
  absl::Status Update() override {
    return threads_.empty() ? native_.Update()
                            : native_.UpdateThreads(threads_);
  }
  std::optional<absl::Status> Save() override {
    return native_.ToProto().status();
  }
  absl::StatusOr<Sequences> RoundTrip() override {
    HLOFUZZ_ASSIGN_OR_RETURN(const std::string proto, native_.ToProto());
    return Load(proto);
  }
  absl::StatusOr<Sequences> LoadProtoOf(const Sequences& sequences) override {
    return Load(native::ScheduleProtoOf(sequences));
  }

 private:
  absl::StatusOr<Sequences> Load(absl::string_view proto) {
    HLOFUZZ_ASSIGN_OR_RETURN(const native::Schedule loaded,
                             native::Schedule::CreateFromProto(module_, proto));
    return loaded.sequences();
  }

  const Module& module_;
  Threads threads_;
  native::Schedule native_;
};

class DomainMap : public DomainMapUnderTest {
 public:
  DomainMap(const Module& module, const std::vector<ComputationId>& scope,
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

// Native works on the harness's own data, so it sees edits as they happen and
// copies the module only to change it.
class Loaded : public LoadedModule {
 public:
  explicit Loaded(const Module& module) : original_(module) {}

  const Module& module() const { return changed_ ? *changed_ : original_; }

  absl::Status Mirror(const Edit&) override { return absl::OkStatus(); }
  void CleanUp() override {}
  Module Export() override { return module(); }
  bool SelectThreads(const Threads& threads) override {
    threads_ = threads;
    return true;
  }

  std::unique_ptr<ReachabilityUnderTest> BuildMap(ComputationId computation,
                                                  MapEdges edges) override {
    using native::ReachabilityMap;
    if (edges == MapEdges::kAll) {
      return std::make_unique<Map>(
          ReachabilityMap::Build(module(), computation));
    }
    if (edges == MapEdges::kNone) {
      return std::make_unique<Map>(ReachabilityMap(
          module(), module().computations[computation].instructions));
    }
    return std::make_unique<Map>(ReachabilityMap::BuildWithRestrictions(
        module(), computation, [&](const Instruction& user, IdList& inputs) {
          inputs = edges == MapEdges::kOperands ? user.operands
                                                : user.control_predecessors;
        }));
  }
  std::unique_ptr<ReachabilityQueries> BuildSearch(
      ComputationId computation) override {
    using native::ReachabilitySearch;
    return std::make_unique<Queries<ReachabilityQueries, ReachabilitySearch>>(
        ReachabilitySearch(module(), computation));
  }

  std::unique_ptr<ScheduleUnderTest> NewSchedule() override {
    return std::make_unique<Schedule>(module(), threads_);
  }

  absl::StatusOr<std::unique_ptr<DomainMapUnderTest>> BuildDomainMap(
      std::optional<ComputationId> computation,
      const std::string& kind) override {
    return std::make_unique<DomainMap>(
        module(),
        computation ? std::vector{*computation} : module().ComputationIds(),
        kind);
  }
  absl::Status VerifyDomains(const std::vector<std::string>& kinds) override {
    return threads_.empty()
               ? native::VerifyDomains(module(), kinds)
               : native::VerifyDomainsOn(threads_, module(), kinds);
  }
  absl::StatusOr<bool> RemoveDomains(const std::string& kind,
                                     RegionCallback normalizer) override {
    return threads_.empty()
               ? native::RemoveDomains(Mutable(), kind, normalizer)
               : native::RemoveDomainsOn(threads_, Mutable(), kind, normalizer);
  }
  absl::StatusOr<int64_t> RemoveExitDomains(InstructionId id,
                                            const std::string& kind) override {
    return native::RemoveExitDomains(Mutable(), id, kind);
  }

 private:
  Module& Mutable() {
    if (!changed_) changed_ = original_;
    return *changed_;
  }

  const Module& original_;
  std::optional<Module> changed_;
  Threads threads_;
};

const Module& ModuleOf(const LoadedModule& loaded) {
  return static_cast<const Loaded&>(loaded).module();
}

class Native : public Subject {
 public:
  std::string name() const override { return "native"; }
  std::string description() const override {
    return "hlofuzz's own implementation";
  }
  absl::StatusOr<std::unique_ptr<LoadedModule>> Load(
      const Module& module) const override {
    return std::make_unique<Loaded>(module);
  }
  const Loader* loader() const override { return &NativeLoader(); }
  const Trackers* trackers() const override { return &NativeTrackers(); }
  const Tokens* tokens() const override { return &NativeTokens(); }
};

}  // namespace

const Subject& NativeSubject() {
  static const Native kSubject;
  return kSubject;
}

}  // namespace hlofuzz
