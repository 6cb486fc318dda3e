#ifndef HLOFUZZ_SUBJECT_XLA_GRAPHS_H_
#define HLOFUZZ_SUBJECT_XLA_GRAPHS_H_

#include "base/status.h"
#include "hlo/graph.h"
#include "subject/graphs.h"
#include "subject/xla/xla_module.h"

namespace hlofuzz {

inline absl::flat_hash_set<absl::string_view> AsSet(const Threads& threads) {
  return {threads.begin(), threads.end()};
}

// Its makers are in the file of what they make.
class XlaGraph : public LoadedModule {
 public:
  explicit XlaGraph(const Module& model) : xla_(model) {}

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
                                                  MapEdges edges) override;
  std::unique_ptr<ReachabilityQueries> BuildSearch(ComputationId id) override;

  std::unique_ptr<ScheduleUnderTest> NewSchedule() override;

  absl::StatusOr<std::unique_ptr<DomainMapUnderTest>> BuildDomainMap(
      std::optional<ComputationId> id, const std::string& kind) override;
  absl::Status VerifyDomains(const std::vector<std::string>& kinds) override;
  absl::StatusOr<bool> RunDomainVerifier(
      const std::vector<std::string>& kinds) override;
  absl::StatusOr<bool> RemoveDomains(const std::string& kind,
                                     RegionCallback normalizer) override;
  absl::StatusOr<int64_t> RemoveExitDomains(InstructionId id,
                                            const std::string& kind) override;
  std::function<absl::StatusOr<bool>()> PrepareDomainRemoval(
      const std::string& kind) override;

 private:
  XlaModule xla_;
  Threads threads_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_XLA_GRAPHS_H_
