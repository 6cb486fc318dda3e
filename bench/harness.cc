#include "bench/harness.h"

#include "base/files.h"
#include "base/folders.h"
#include "properties/reachability/paths.h"
#include "runner/campaign/campaign.h"

namespace hlofuzz::bench {
namespace {

Plan PlanFor(const Subject& subject, int64_t cases) {
  return {.targets = {{&subject, FindProperty("reachability-build")}},
          .seed = 1,
          .most_cases = cases};
}

class Unwatched : public Observer {
  void OnProgress(const Results&, absl::string_view) override {}
  void OnFinding(const Finding&) override {}
};

// Notes what a check asks of a map.
class Questions : public ReachabilityQueries {
 public:
  explicit Questions(ReachabilityQueries& map) : map_(map) {}

  bool IsReachable(InstructionId from, InstructionId to) override {
    reachable.emplace_back(from, to);
    return map_.IsReachable(from, to);
  }
  bool IsConnected(InstructionId a, InstructionId b) override {
    connected.emplace_back(a, b);
    return map_.IsConnected(a, b);
  }
  bool IsPresent(const LoadedModule& owner, InstructionId id) override {
    return map_.IsPresent(owner, id);
  }

  IdPairs reachable;
  IdPairs connected;

 private:
  ReachabilityQueries& map_;
};

template <typename Work>
void AddTimeOf(absl::Duration& total, Work work) {
  const absl::Time start = absl::Now();
  work();
  total += absl::Now() - start;
}

void TimeOneMap(const Case& test_case, LoadedModule& loaded, ComputationId id,
                MapEdges edges, reference::Follow follow,
                absl::Duration& total) {
  std::unique_ptr<ReachabilityUnderTest> map;
  AddTimeOf(total, [&] { map = loaded.BuildMap(id, edges); });
  Questions questions(*map);
  const Module& module = test_case.module;
  CheckPaths(module, id, ChoosePairs(test_case, module, id, kMatrixBudget),
             follow, Channels::kMayAddPairs, questions);
  const auto ask =
      map->PrepareQueries(questions.reachable, questions.connected);
  AddTimeOf(total, [&] {
    ask();
    map = nullptr;
  });
}

}  // namespace

absl::StatusOr<absl::Duration> TimeCampaign(const Subject& subject,
                                            int64_t cases, int jobs) {
  HLOFUZZ_ASSIGN_OR_RETURN(const ScratchFolder out, ScratchFolder::Create());
  Settings settings = {
      .subjects = {&subject}, .jobs = jobs, .out_folder = out.path()};
  HLOFUZZ_ASSIGN_OR_RETURN(settings.known,
                           LoadKnownDefects(SharedFile("corpus/known")));
  Results results;
  Unwatched observer;
  HLOFUZZ_RETURN_IF_ERROR(
      RunCampaign(settings, PlanFor(subject, cases), results, observer));
  if (results.new_findings() > 0)
    return Invalid("the cases have a new finding; 'run' shows it");
  return absl::Now() - results.start;
}

absl::StatusOr<absl::Duration> TimeBareLoop(const Subject& subject,
                                            int64_t cases) {
  using reference::Follow;
  const Plan plan = PlanFor(subject, cases);
  absl::Duration total;
  for (int64_t index = 0; index < cases; ++index) {
    Sampler sampler = plan.SamplerOf(index);
    const Case test_case = plan.Draw(index, sampler);
    absl::StatusOr<std::unique_ptr<LoadedModule>> loaded;
    AddTimeOf(total,
              [&] { loaded = subject.Need<Graphs>().Load(test_case.module); });
    HLOFUZZ_RETURN_IF_ERROR(loaded.status());
    for (ComputationId id : test_case.module.ComputationIds()) {
      TimeOneMap(test_case, **loaded, id, MapEdges::kAll, Follow::kAllEdges,
                 total);
      TimeOneMap(test_case, **loaded, id, MapEdges::kOperands,
                 Follow::kOperands, total);
      TimeOneMap(test_case, **loaded, id, MapEdges::kControl,
                 Follow::kControlEdges, total);
    }
    AddTimeOf(total, [&] { loaded = nullptr; });
  }
  return total;
}

}  // namespace hlofuzz::bench
