// After instructions' predecessors change, updating the map through each of
// them leaves it equal to a fresh one.

#include <map>

#include "generators/graphs/edits.h"
#include "generators/graphs/small_cases.h"
#include "generators/reachability/steps.h"
#include "properties/reachability/export.h"
#include "properties/reachability/paths.h"
#include "properties/session.h"

namespace hlofuzz {
namespace {

constexpr Rule kStaleMap = {"update-differs-from-build",
                            "an updated map equals a fresh Build"};

void AddReachabilityUpdateSteps(Case& test_case, Sampler& sampler) {
  EditGenerator edits(test_case, sampler);
  AddSampleStep(test_case, sampler);
  const int most = test_case.module.instructions.size() > 1000 ? 3 : 8;
  for (int count = sampler.DrawCount(most); count > 0; --count) {
    edits.AddRewiring();
    if (count > 1 && sampler.Takes(Feature::kSeveralUpdates)) {
      test_case.steps.push_back({Verb::kUpdate});
    }
  }
}

struct Tracked {
  std::unique_ptr<ReachabilityUnderTest> map;
  std::vector<InstructionId> changed;
};

// A wrong Build is reported as that, so that one defect gives one finding.
Verdict CheckBuilt(const Case& test_case, const Module& module,
                   ComputationId id, ReachabilityQueries& map) {
  return CheckPaths(module, id,
                    ChoosePairs(test_case, module, id, kMatrixBudget),
                    reference::Follow::kAllEdges, Channels::kMayAddPairs, map);
}

Verdict Update(const Case& test_case, Session& session, ComputationId id,
               Tracked& tracked) {
  if (tracked.changed.empty()) return kPassed;
  const Module& module = session.module();
  const auto fresh = session.loaded().BuildMap(id, MapEdges::kAll);
  HLOFUZZ_RETURN_IF_FAILED(CheckBuilt(test_case, module, id, *fresh));

  Pairs pairs = ChoosePairs(test_case, module, id, {160, SIZE_MAX, 32});
  const std::vector<InstructionId> changed(tracked.changed.begin(),
                                           tracked.changed.end());
  tracked.changed.clear();
  if (changed.size() % 2 == 0) {
    tracked.map->UpdateThroughAll(changed);
  } else {
    for (InstructionId each : changed) tracked.map->UpdateThrough(each);
  }
  pairs.targets.insert(pairs.targets.end(), changed.begin(), changed.end());
  for (InstructionId to : pairs.targets) {
    for (InstructionId from : pairs.sources) {
      const bool answer = tracked.map->IsReachable(from, to);
      if (answer == fresh->IsReachable(from, to)) continue;
      return Failure(
          kStaleMap,
          DescribeQuery(module, from, to, !answer) + ", as in a fresh map",
          DescribeQuery(module, from, to, answer));
    }
  }
  return kPassed;
}

Outcome CheckReachabilityUpdate(const Subject& subject, const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(
      AllowOnly(test_case, {verb::kSample, Verb::kSetOperand, Verb::kAddControl,
                            Verb::kRemoveControl, Verb::kUpdate}));
  Session session(test_case.module);
  HLOFUZZ_RETURN_IF_ERROR(session.Load(subject));
  const Module& module = session.module();

  Outcome passed = kPassed;
  std::map<ComputationId, Tracked> maps;
  for (const Step& step : test_case.steps) {
    if (!step.IsEdit()) continue;
    HLOFUZZ_ASSIGN_OR_RETURN(
        const InstructionId named,
        session.editor().FindInstruction(step.arguments[0]));
    const ComputationId id = module[named].parent;
    if (maps.contains(id)) continue;
    if (!FitsInMap(subject, module.computations[id])) {
      passed.unjudged.push_back({"", TooLargeForMap(subject)});
      continue;
    }
    maps[id].map = session.loaded().BuildMap(id, MapEdges::kAll);
    HLOFUZZ_RETURN_IF_FAILED(CheckBuilt(test_case, module, id, *maps[id].map));
  }
  const auto update_all = [&]() -> Verdict {
    for (auto& [id, tracked] : maps) {
      HLOFUZZ_RETURN_IF_FAILED(Update(test_case, session, id, tracked));
    }
    return kPassed;
  };
  for (const Step& step : test_case.steps) {
    if (step.verb == Verb::kUpdate) HLOFUZZ_RETURN_IF_FAILED(update_all());
    if (!step.IsEdit()) continue;
    HLOFUZZ_ASSIGN_OR_RETURN(const Edit edit, session.Apply(step));
    if (maps.contains(edit.computation)) {
      maps[edit.computation].changed.push_back(edit.target);
    }
  }
  HLOFUZZ_RETURN_IF_FAILED(update_all());
  return passed;
}

}  // namespace

extern const Property kReachabilityUpdate = {
    .name = "reachability-update",
    .summary = "a map updated through edits equals a fresh one",
    .add_steps = AddReachabilityUpdateSteps,
    .check = CheckReachabilityUpdate,
    .enumerate = EveryRewiring,
    .write_test = WriteMapUpdateTest};

}  // namespace hlofuzz
