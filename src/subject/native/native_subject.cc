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

class Search : public ReachabilityQueries {
 public:
  Search(const Module& module, ComputationId computation)
      : native_(module, computation) {}

  bool IsReachable(InstructionId from, InstructionId to) override {
    return native_.IsReachable(from, to);
  }
  bool IsConnected(InstructionId a, InstructionId b) override {
    return native_.IsConnected(a, b);
  }
  bool IsPresent(const LoadedModule& owner, InstructionId id) override {
    return native_.IsPresent(ModuleOf(owner), id);
  }
  std::function<int64_t()> PrepareQueries(const IdPairs& reachable,
                                          const IdPairs& connected) override {
    return Asking(native_, reachable, connected);
  }

 private:
  native::ReachabilitySearch native_;
};

// A fuzzer's modules are small, so the map under stress is several: between
// them they have every height of tree, every kind of vector instructions, and
// updates that reorder. All take each edit, and they take turns at answering.
std::vector<native::RowOptions> StressedRows(size_t size) {
  constexpr int32_t kMostStressedRows = 2000;
  if (size > kMostStressedRows) return {{}};
  const int32_t widest =
      native::SharedBitRows::kMaxColumns / (size + 1) >> size % 2 * 4;
  return {{}, {0, 613}, {256, 37, size % 3}, {512, (widest - 1) | 1}};
}

class Map : public ReachabilityUnderTest {
 public:
  Map(std::vector<native::ReachabilityMap> maps, bool is_stressed)
      : maps_(std::move(maps)), is_stressed_(is_stressed) {}

  bool IsReachable(InstructionId from, InstructionId to) override {
    return InTurn(from + to).IsReachable(from, to);
  }
  bool IsConnected(InstructionId a, InstructionId b) override {
    return InTurn(a + b + 1).IsConnected(a, b);
  }
  bool IsPresent(const LoadedModule& owner, InstructionId id) override {
    return InTurn(id).IsPresent(ModuleOf(owner), id);
  }
  std::function<int64_t()> PrepareQueries(const IdPairs& reachable,
                                          const IdPairs& connected) override {
    return Asking(maps_.front(), reachable, connected);
  }

  void SetReachable(InstructionId from, InstructionId to) override {
    for (auto& map : maps_) map.SetReachable(from, to);
    SometimesShrink(to);
  }
  bool SetToUnion(IdSpan inputs, InstructionId id) override {
    bool changed = false;
    for (auto& map : maps_) {
      const bool answer = map.SetReachabilityToUnion(inputs, id);
      if (&map == &InTurn(id)) changed = answer;
    }
    return changed;
  }
  void FastSetToUnion(IdSpan inputs, InstructionId id, bool) override {
    for (auto& map : maps_) map.FastSetReachabilityToUnion(inputs, id);
    SometimesShrink(id);
  }
  void Replace(InstructionId original, InstructionId replacement) override {
    for (auto& map : maps_) map.Replace(original, replacement);
  }
  void UpdateThrough(InstructionId id) override {
    for (auto& map : maps_) map.UpdateReachabilityThroughInstruction(id);
    SometimesShrink(id);
  }

 private:
  native::ReachabilityMap& InTurn(size_t turn) {
    return maps_[turn % maps_.size()];
  }
  // By itself, a large map collects only after thousands of changes.
  void SometimesShrink(InstructionId changed) {
    if (is_stressed_ && changed % 3 != 0) InTurn(changed).ShrinkToFit();
  }

  std::vector<native::ReachabilityMap> maps_;
  bool is_stressed_;
};

native::ReachabilityMap NewMap(const Module& module, ComputationId computation,
                               MapEdges edges, native::RowOptions options) {
  using native::ReachabilityMap;
  if (edges == MapEdges::kAll)
    return ReachabilityMap::Build(module, computation, options);
  if (edges == MapEdges::kNone) {
    return ReachabilityMap(
        module, module.computations[computation].instructions, options);
  }
  return ReachabilityMap::BuildWithRestrictions(
      module, computation,
      [&](const Instruction& user, IdList& inputs) {
        inputs = edges == MapEdges::kOperands ? user.operands
                                              : user.control_predecessors;
      },
      options);
}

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
  Loaded(const Module& module, bool is_stressed)
      : original_(module), is_stressed_(is_stressed) {}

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
    const size_t size = module().computations[computation].instructions.size();
    std::vector<native::ReachabilityMap> maps;
    for (native::RowOptions options :
         is_stressed_ ? StressedRows(size)
                      : std::vector<native::RowOptions>(1)) {
      maps.push_back(NewMap(module(), computation, edges, options));
    }
    return std::make_unique<Map>(std::move(maps), is_stressed_);
  }
  std::unique_ptr<ReachabilityQueries> BuildSearch(
      ComputationId computation) override {
    return std::make_unique<Search>(module(), computation);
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
  std::function<absl::StatusOr<bool>()> PrepareDomainRemoval(
      const std::string& kind) override {
    Mutable();
    return LoadedModule::PrepareDomainRemoval(kind);
  }

 private:
  Module& Mutable() {
    if (!changed_) changed_ = original_;
    return *changed_;
  }

  const Module& original_;
  bool is_stressed_;
  std::optional<Module> changed_;
  Threads threads_;
};

const Module& ModuleOf(const LoadedModule& loaded) {
  return static_cast<const Loaded&>(loaded).module();
}

class Native : public Subject {
 public:
  explicit Native(bool is_stressed) : is_stressed_(is_stressed) {}

  std::string name() const override { return "native"; }
  std::string description() const override {
    return "hlofuzz's own implementation";
  }
  absl::StatusOr<std::unique_ptr<LoadedModule>> Load(
      const Module& module) const override {
    return std::make_unique<Loaded>(module, is_stressed_);
  }
  const Loader* loader() const override { return &NativeLoader(); }
  const Trackers* trackers() const override { return &NativeTrackers(); }
  const Tokens* tokens() const override { return &NativeTokens(); }
  const Subject& ForBenchmarks() const override {
    static const Native kAsUsersGetIt(/*is_stressed=*/false);
    return kAsUsersGetIt;
  }

 private:
  bool is_stressed_;
};

}  // namespace

const Subject& NativeSubject() {
  static const Native kSubject(/*is_stressed=*/true);
  return kSubject;
}

}  // namespace hlofuzz
