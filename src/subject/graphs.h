// A subject's classes that work on a loaded module's graph. Everything is in
// the ids of that module.

#ifndef HLOFUZZ_SUBJECT_GRAPHS_H_
#define HLOFUZZ_SUBJECT_GRAPHS_H_

#include <limits>
#include <memory>

#include "hlo/editor.h"
#include "subject/domains.h"
#include "subject/reachability.h"
#include "subject/schedule.h"

namespace hlofuzz {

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

class Graphs {
 public:
  virtual ~Graphs() = default;
  // `module` is well formed, and outlives the result.
  virtual absl::StatusOr<std::unique_ptr<LoadedModule>> Load(
      const Module& module) const = 0;
  // Past this many instructions, a reachability map needs so much memory by
  // design that it isn't built.
  virtual int64_t max_map_size() const {
    return std::numeric_limits<int64_t>::max();
  }
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_GRAPHS_H_
