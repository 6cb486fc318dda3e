#ifndef HLOFUZZ_SUBJECT_NATIVE_GRAPHS_H_
#define HLOFUZZ_SUBJECT_NATIVE_GRAPHS_H_

#include "subject/graphs.h"

namespace hlofuzz {

// Native works on the harness's own data, so it sees edits as they happen and
// copies the module only to change it.
class NativeGraph : public LoadedModule {
 public:
  NativeGraph(const Module& module, bool is_stressed)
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
                                                  MapEdges edges) override;
  std::unique_ptr<ReachabilityQueries> BuildSearch(
      ComputationId computation) override;

  std::unique_ptr<ScheduleUnderTest> NewSchedule() override;

  absl::StatusOr<std::unique_ptr<DomainMapUnderTest>> BuildDomainMap(
      std::optional<ComputationId> computation,
      const std::string& kind) override;
  absl::Status VerifyDomains(const std::vector<std::string>& kinds) override;
  absl::StatusOr<bool> RemoveDomains(const std::string& kind,
                                     RegionCallback normalizer) override;
  absl::StatusOr<int64_t> RemoveExitDomains(InstructionId id,
                                            const std::string& kind) override;
  std::function<absl::StatusOr<bool>()> PrepareDomainRemoval(
      const std::string& kind) override;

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

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_NATIVE_GRAPHS_H_
