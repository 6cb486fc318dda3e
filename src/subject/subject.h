// What properties ask of an implementation. Everything is in the ids of the
// module that was loaded; an adapter translates and never judges.

#ifndef HLOFUZZ_SUBJECT_SUBJECT_H_
#define HLOFUZZ_SUBJECT_SUBJECT_H_

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/domain.h"
#include "hlo/editor.h"
#include "hlo/module.h"

namespace hlofuzz {

class Builder;
class LoadedModule;
class Loader;
class Passes;
class Tokens;
class Trackers;

using IdPairs = std::vector<std::pair<InstructionId, InstructionId>>;

class ReachabilityQueries {
 public:
  virtual ~ReachabilityQueries() = default;
  virtual bool IsReachable(InstructionId from, InstructionId to) = 0;
  virtual bool IsConnected(InstructionId a, InstructionId b) = 0;
  // `owner` is any module that the same subject loaded.
  virtual bool IsPresent(const LoadedModule& owner, InstructionId id) = 0;

  // For benchmarks: an adapter translates now, so that the function runs only
  // the subject's code. It counts the pairs that are as their list is named.
  virtual std::function<int64_t()> PrepareQueries(const IdPairs& reachable,
                                                  const IdPairs& connected) {
    return Asking(*this, reachable, connected);
  }

 protected:
  template <typename Map, typename Pairs>
  static std::function<int64_t()> Asking(Map& map, Pairs reachable,
                                         Pairs connected) {
    return [&map, reachable = std::move(reachable),
            connected = std::move(connected)] {
      int64_t count = 0;
      for (const auto& [from, to] : reachable)
        count += map.IsReachable(from, to);
      for (const auto& [a, b] : connected) count += map.IsConnected(a, b);
      return count;
    };
  }
};

class ReachabilityUnderTest : public ReachabilityQueries {
 public:
  virtual void SetReachable(InstructionId from, InstructionId to) = 0;
  virtual bool SetToUnion(IdSpan inputs, InstructionId id) = 0;
  virtual void FastSetToUnion(IdSpan inputs, InstructionId id,
                              bool by_index) = 0;
  virtual void Replace(InstructionId original, InstructionId replacement) = 0;
  virtual void UpdateThrough(InstructionId id) = 0;
};

// Which edges a new reachability map follows.
enum class MapEdges { kAll, kOperands, kControl, kNone };

class ScheduleUnderTest {
 public:
  virtual ~ScheduleUnderTest() = default;
  virtual void SetSequence(ComputationId computation, IdSpan sequence) = 0;
  virtual void RemoveSequence(ComputationId computation) = 0;
  virtual Sequences Read() = 0;
  virtual absl::Status Verify() = 0;
  virtual absl::Status Update() = 0;
  // ToProto, then CreateFromProto.
  virtual absl::StatusOr<Sequences> RoundTrip() = 0;
  // CreateFromProto on a proto of these sequences, whatever they hold.
  virtual absl::StatusOr<Sequences> LoadProtoOf(const Sequences& sequences) = 0;
  // ToProto alone, if the subject can say.
  virtual std::optional<absl::Status> Save() { return std::nullopt; }
  // Whether it means to load a proto that has a sequence for a computation
  // that is gone.
  virtual bool SkipsRemovedComputations() const { return false; }
  // The instructions that the schedule's text names, in order, if it has one.
  virtual std::optional<std::vector<InstructionId>> Printed() {
    return std::nullopt;
  }
};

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

// A subject's own copy of a module. It must outlive what it makes.
class LoadedModule {
 public:
  virtual ~LoadedModule() = default;

  // Repeats an edit that was just applied to the module that was loaded.
  virtual absl::Status Mirror(const Edit& edit) = 0;
  // Frees what edits removed, so that its addresses may be used again.
  virtual void CleanUp() = 0;
  // The graph as it is now. Instructions that the subject made have new ids.
  virtual Module Export() = 0;
  // Confines the schedules made from now on, when they update, and the domain
  // verifier and remover. Returns false if the subject cannot.
  virtual bool SelectThreads(const Threads&) { return false; }

  virtual std::unique_ptr<ReachabilityUnderTest> BuildMap(
      ComputationId computation, MapEdges edges) = 0;
  // Reachability with no matrix.
  virtual std::unique_ptr<ReachabilityQueries> BuildSearch(
      ComputationId computation) = 0;

  // With no sequences yet.
  virtual std::unique_ptr<ScheduleUnderTest> NewSchedule() = 0;

  // An empty kind is every kind; no computation is the whole module.
  virtual absl::StatusOr<std::unique_ptr<DomainMapUnderTest>> BuildDomainMap(
      std::optional<ComputationId> computation, const std::string& kind) = 0;
  virtual absl::Status VerifyDomains(const std::vector<std::string>& kinds) = 0;
  // The same as a pass, which says whether it changed the module.
  virtual absl::StatusOr<bool> RunDomainVerifier(
      const std::vector<std::string>& kinds) {
    absl::Status status = VerifyDomains(kinds);
    if (!status.ok()) return status;
    return false;
  }
  virtual absl::StatusOr<bool> RemoveDomains(const std::string& kind,
                                             RegionCallback normalizer) = 0;
  virtual absl::StatusOr<int64_t> RemoveExitDomains(
      InstructionId id, const std::string& kind) = 0;
  // For benchmarks: RemoveDomains with a normalizer that does nothing.
  virtual std::function<absl::StatusOr<bool>()> PrepareDomainRemoval(
      const std::string& kind) {
    return [this, kind] {
      return RemoveDomains(
          kind, [](const Region&, auto) { return absl::OkStatus(); });
    };
  }
};

class Subject {
 public:
  virtual ~Subject() = default;

  virtual std::string name() const = 0;
  // What exactly is under test, for reports.
  virtual std::string description() const = 0;

  // `module` is well formed, and outlives the result.
  virtual absl::StatusOr<std::unique_ptr<LoadedModule>> Load(
      const Module& module) const = 0;

  // Whether the subject's own parser and verifier accept the module's text.
  virtual absl::Status Validate(const Module&) const {
    return absl::OkStatus();
  }

  // Rewrites what a user's module has that this subject's version lacks,
  // keeping the graph, and says what that was. An error means an invalid
  // module.
  virtual absl::StatusOr<std::vector<std::string>> Admit(
      Module&, absl::string_view /*source*/) const {
    return std::vector<std::string>();
  }

  // Null for a component that the subject lacks. Its properties are then left
  // out.
  virtual const Loader* loader() const { return nullptr; }
  virtual const Builder* builder() const { return nullptr; }
  virtual const Trackers* trackers() const { return nullptr; }
  virtual const Tokens* tokens() const { return nullptr; }
  virtual const Passes* passes() const { return nullptr; }

  // Whether a property of that name is for this subject, if it has the
  // component.
  virtual bool Takes(absl::string_view /*property*/) const { return true; }

  // Past this many instructions, a reachability map needs so much memory by
  // design that it isn't built.
  virtual int64_t max_map_size() const {
    return std::numeric_limits<int64_t>::max();
  }

  // The same implementation, if this one is made to take rare paths often.
  virtual const Subject& ForBenchmarks() const { return *this; }
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_SUBJECT_H_
