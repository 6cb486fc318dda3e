#include "tests/faulty/subject.h"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <deque>

#include "base/status.h"
#include "hlo/graph.h"
#include "subject/builtin.h"

namespace hlofuzz {
namespace {

using Fault = absl::string_view;

const LoadedModule& Unwrap(const LoadedModule& loaded);

class Map : public ReachabilityUnderTest {
 public:
  Map(std::unique_ptr<ReachabilityUnderTest> map, Fault fault)
      : map_(std::move(map)), fault_(fault) {}

  bool IsReachable(InstructionId from, InstructionId to) override {
    if (fault_ == "forgets-far-paths" && to - from > 3) return false;
    return map_->IsReachable(from, to) || fault_ == "reaches-all" ||
           (fault_ == "wrong-at-64" && from == 64 && to == 63);
  }
  bool IsConnected(InstructionId a, InstructionId b) override {
    return IsReachable(a, b) ||
           (fault_ != "connects-one-way" && IsReachable(b, a));
  }
  bool IsPresent(const LoadedModule& owner, InstructionId id) override {
    return fault_ == "all-present" || map_->IsPresent(Unwrap(owner), id);
  }
  void SetReachable(InstructionId from, InstructionId to) override {
    if (fault_ == "sets-transposed") std::swap(from, to);
    map_->SetReachable(from, to);
  }
  bool SetToUnion(IdSpan inputs, InstructionId id) override {
    return map_->SetToUnion(inputs, id) || fault_ == "union-always-changes";
  }
  void FastSetToUnion(IdSpan inputs, InstructionId id, bool by_index) override {
    map_->FastSetToUnion(
        fault_ == "union-stops-at-16" ? inputs.subspan(0, 16) : inputs, id,
        by_index);
  }
  void Replace(InstructionId original, InstructionId replacement) override {
    map_->Replace(original, replacement);
  }
  void UpdateThrough(InstructionId id) override {
    if (fault_ != "never-updates-map") map_->UpdateThrough(id);
  }

 private:
  std::unique_ptr<ReachabilityUnderTest> map_;
  Fault fault_;
};

class Schedule : public ScheduleUnderTest {
 public:
  Schedule(std::unique_ptr<ScheduleUnderTest> schedule, const Module& module,
           Fault fault)
      : schedule_(std::move(schedule)), module_(module), fault_(fault) {}

  void SetSequence(ComputationId computation, IdSpan sequence) override {
    schedule_->SetSequence(computation, sequence);
  }
  void RemoveSequence(ComputationId computation) override {
    schedule_->RemoveSequence(computation);
  }
  Sequences Read() override { return schedule_->Read(); }
  absl::Status Verify() override {
    if (fault_ == "is-unavailable") return IfRefused(schedule_->Verify());
    if (fault_ == "verifies-anything") return absl::OkStatus();
    return fault_ == "refuses-schedules" ? Planted() : schedule_->Verify();
  }
  absl::Status Update() override {
    if (fault_ == "is-unavailable") return IfRefused(schedule_->Update());
    if (fault_ == "refuses-schedules") return Planted();
    if (fault_ == "never-updates-schedule") return absl::OkStatus();
    const Sequences stale = Read();
    HLOFUZZ_RETURN_IF_ERROR(schedule_->Update());
    for (auto [id, sequence] : Read()) {
      if (fault_ == "reschedules") {
        SetSequence(id, *TopologicalOrder(module_, id));
      }
      if (fault_ != "delays-new" || !stale.contains(id)) continue;
      const auto is_old = [&old = stale.at(id)](InstructionId i) {
        return std::ranges::count(old, i) > 0;
      };
      const auto valid = sequence;
      std::ranges::stable_partition(sequence, is_old);
      SetSequence(id, sequence);
      if (!Verify().ok()) SetSequence(id, valid);
    }
    return absl::OkStatus();
  }
  std::optional<absl::Status> Save() override {
    if (fault_ == "is-unavailable") return IfRefused(*schedule_->Save());
    return fault_ == "saves-anything" ? absl::OkStatus() : schedule_->Save();
  }
  absl::StatusOr<Sequences> RoundTrip() override {
    HLOFUZZ_ASSIGN_OR_RETURN(Sequences loaded, schedule_->RoundTrip());
    if (fault_ == "proto-sorts") std::ranges::sort(loaded.begin()->second);
    return loaded;
  }
  absl::StatusOr<Sequences> LoadProtoOf(const Sequences& sequences) override {
    return fault_ == "loads-anything" ? sequences
                                      : schedule_->LoadProtoOf(sequences);
  }
  std::optional<std::vector<InstructionId>> Printed() override {
    if (fault_ == "prints-nothing") return std::vector<InstructionId>();
    return schedule_->Printed();
  }

 private:
  std::unique_ptr<ScheduleUnderTest> schedule_;
  const Module& module_;
  Fault fault_;
};

class DomainMap : public DomainMapUnderTest {
 public:
  DomainMap(std::unique_ptr<DomainMapUnderTest> map, Fault fault)
      : map_(std::move(map)), fault_(fault) {}

  std::vector<Region> Regions() override {
    std::vector<Region> regions = map_->Regions();
    if (fault_ == "omits-empty-regions") {
      std::erase_if(
          regions, [](const Region& region) { return region.members.empty(); });
    }
    if (fault_ == "lists-backwards") {
      std::ranges::reverse(regions[0].instructions);
    }
    return regions;
  }
  bool IsBoundary(InstructionId id) override { return map_->IsBoundary(id); }
  int64_t RegionOf(InstructionId id) override { return map_->RegionOf(id); }
  bool InSameRegion(InstructionId a, InstructionId b) override {
    return fault_ == "domains-share-a-region" ? RegionOf(a) == RegionOf(b)
                                              : map_->InSameRegion(a, b);
  }
  int64_t MetadataId(InstructionId id) override {
    return fault_ == "one-metadata-id" ? 0 : map_->MetadataId(id);
  }

 private:
  std::unique_ptr<DomainMapUnderTest> map_;
  Fault fault_;
};

// These strike on an instruction with two control predecessors.
void Die(Fault fault) {
  if (fault == "aborts") std::abort();
  if (fault == "segfaults") std::raise(SIGSEGV);
  if (fault == "exits") std::exit(0);
  while (fault == "sleeps") pause();
  while (fault == "hangs") getppid();
  std::vector<std::unique_ptr<char[]>> hoard;
  while (fault == "hoards") hoard.emplace_back(new char[1 << 24]);
}

// A control edge makes a search wrong at once, and much later all of them.
bool IsDamaged(const Module& module, ComputationId id) {
  static int searches_since = 0;
  const bool has_edge = std::ranges::any_of(
      module.computations[id].instructions, [&](InstructionId member) {
        return !module[member].control_predecessors.empty();
      });
  if (has_edge || searches_since > 0) ++searches_since;
  return has_edge || searches_since > 100;
}

class Loaded : public LoadedModule {
 public:
  Loaded(std::unique_ptr<LoadedModule> sound, const Module& module, Fault fault)
      : sound_(std::move(sound)), module_(module), fault_(fault) {}

  const LoadedModule& sound() const { return *sound_; }

  absl::Status Mirror(const Edit& edit) override {
    return sound_->Mirror(edit);
  }
  void CleanUp() override { sound_->CleanUp(); }
  bool SelectThreads(const Threads& threads) override {
    if (fault_ == "has-no-threads") return false;
    return fault_ == "runs-on-all-threads" || sound_->SelectThreads(threads);
  }
  Module Export() override {
    Module result = fault_ == "removes-nothing" ? module_ : sound_->Export();
    for (Instruction& instruction : result.instructions) {
      if (fault_ == "drops-control-edges") {
        instruction.control_predecessors.clear();
      }
      if (fault_ == "swaps-operands") {
        std::ranges::reverse(instruction.operands);
      }
    }
    return result;
  }

  std::unique_ptr<ReachabilityUnderTest> BuildMap(ComputationId id,
                                                  MapEdges edges) override {
    if (fault_ == "ignores-control-edges" && edges == MapEdges::kAll) {
      edges = MapEdges::kOperands;
    }
    return std::make_unique<Map>(sound_->BuildMap(id, edges), fault_);
  }
  std::unique_ptr<ReachabilityQueries> BuildSearch(ComputationId id) override {
    for (InstructionId member : module_.computations[id].instructions) {
      if (module_[member].control_predecessors.size() >= 2) Die(fault_);
    }
    if (fault_ == "damages-memory" && IsDamaged(module_, id))
      return std::make_unique<Map>(sound_->BuildMap(id, MapEdges::kAll),
                                   "reaches-all");
    return BuildMap(id, fault_ == "search-skips-control" ? MapEdges::kOperands
                                                         : MapEdges::kAll);
  }
  std::unique_ptr<ScheduleUnderTest> NewSchedule() override {
    return std::make_unique<Schedule>(sound_->NewSchedule(), module_, fault_);
  }

  absl::StatusOr<std::unique_ptr<DomainMapUnderTest>> BuildDomainMap(
      std::optional<ComputationId> id, const std::string& kind) override {
    if (fault_ == "refuses-domains") return Planted();
    HLOFUZZ_ASSIGN_OR_RETURN(auto map, sound_->BuildDomainMap(id, kind));
    return std::make_unique<DomainMap>(std::move(map), fault_);
  }
  absl::Status VerifyDomains(const std::vector<std::string>& kinds) override {
    if (fault_ == "is-unavailable")
      return IfRefused(sound_->VerifyDomains(kinds));
    if (fault_ == "verifies-anything") return absl::OkStatus();
    return fault_ == "refuses-domains" ? Planted()
                                       : sound_->VerifyDomains(kinds);
  }
  absl::StatusOr<bool> RunDomainVerifier(
      const std::vector<std::string>& kinds) override {
    HLOFUZZ_RETURN_IF_ERROR(VerifyDomains(kinds));
    return fault_ == "miscounts";
  }
  absl::StatusOr<bool> RemoveDomains(const std::string& kind,
                                     RegionCallback normalizer) override {
    if (fault_ == "refuses-domains") return Planted();
    auto result =
        sound_->RemoveDomains(kind, [&](const Region& region, auto metadata) {
          if (fault_ == "hides-metadata") metadata.reset();
          if (fault_ == "omits-empty-regions" && region.members.empty()) {
            return absl::OkStatus();
          }
          absl::Status status = normalizer(region, metadata);
          return fault_ == "ignores-normalizer" ? absl::OkStatus() : status;
        });
    if (fault_ == "is-unavailable" && !result.ok())
      return IfRefused(result.status());
    if (fault_ == "verifies-anything" && !result.ok()) return true;
    return fault_ == "miscounts" && result.ok() ? true : result;
  }
  absl::StatusOr<int64_t> RemoveExitDomains(InstructionId id,
                                            const std::string& kind) override {
    HLOFUZZ_ASSIGN_OR_RETURN(const int64_t count,
                             sound_->RemoveExitDomains(id, kind));
    return fault_ == "miscounts" ? std::min<int64_t>(count, 1) : count;
  }

 private:
  std::unique_ptr<LoadedModule> sound_;
  const Module& module_;
  Fault fault_;
};

const LoadedModule& Unwrap(const LoadedModule& loaded) {
  return static_cast<const Loaded&>(loaded).sound();
}

class FaultyGraphs : public Graphs {
 public:
  FaultyGraphs(const Graphs& sound, Fault fault)
      : sound_(sound), fault_(fault) {}

  absl::StatusOr<std::unique_ptr<LoadedModule>> Load(
      const Module& module) const override {
    const bool is_worn = ++loads_ > 50;
    if (fault_ == "crashes-when-worn" && is_worn) std::raise(SIGSEGV);
    if (fault_ == "never-loads" || (fault_ == "wears-out" && is_worn))
      return Planted();
    HLOFUZZ_ASSIGN_OR_RETURN(auto loaded, sound_.Load(module));
    return std::make_unique<Loaded>(std::move(loaded), module, fault_);
  }
  int64_t max_map_size() const override {
    return fault_ == "has-tiny-maps" ? 0 : sound_.max_map_size();
  }

 private:
  const Graphs& sound_;
  Fault fault_;
  mutable int loads_ = 0;
};

}  // namespace

FaultySubject::FaultySubject(const Subject& sound, std::string name,
                             std::string fault)
    : Subject({.name = std::move(name),
               .version = sound.version(),
               .description = "with a planted fault"}),
      fault_(std::move(fault)),
      parts_(sound, fault_),
      graphs_(std::make_unique<FaultyGraphs>(sound.Need<Graphs>(), fault_)),
      passes_(NewFaultyPasses(sound.Get<Passes>(), fault_)) {
  Offer<Graphs>(*graphs_);
  if (parts_.loader) Offer<Loader>(*parts_.loader);
  if (parts_.builder) Offer<Builder>(*parts_.builder);
  if (parts_.trackers) Offer<Trackers>(*parts_.trackers);
  if (parts_.tokens) Offer<Tokens>(*parts_.tokens);
  if (passes_) Offer<Passes>(*passes_);
}

std::vector<const Subject*> SoundAndFaultySubjects() {
  std::vector<const Subject*> subjects = BuiltinSubjects();
  static std::deque<FaultySubject> faulty;
  for (const char* fault : {"aborts",
                            "segfaults",
                            "exits",
                            "hangs",
                            "sleeps",
                            "hoards",
                            "ignores-control-edges",
                            "delays-new",
                            "wrong-at-64",
                            "parser-aborts",
                            "parser-leaks",
                            "parser-overflows",
                            "parser-wraps",
                            "leaves-half-a-load",
                            "is-unavailable",
                            "has-no-threads",
                            "damages-memory",
                            "never-loads",
                            "wears-out",
                            "crashes-when-worn"}) {
    subjects.push_back(&faulty.emplace_back(NativeSubject(), fault, fault));
  }
  return subjects;
}

}  // namespace hlofuzz
