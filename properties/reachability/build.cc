// A new map answers every query as a search of the graph does.

#include "generators/graphs/modules.h"
#include "generators/graphs/small_cases.h"
#include "generators/reachability/features.h"
#include "generators/reachability/steps.h"
#include "properties/reachability/export.h"
#include "properties/reachability/paths.h"
#include "properties/session.h"

namespace hlofuzz {
namespace {

using reference::Follow;

// Past this, the rows of native's map have a third level.
constexpr int kHugeSize = 8192;

Case GenerateForBuild(Sampler& sampler) {
  sampler.SwitchOn("long lists");
  const bool is_huge = sampler.Chance(1) && sampler.HasBudgetFor(kHugeSize) &&
                       sampler.Takes(feature::kHugeComputation);
  Case test_case = {GenerateModuleOfSize(
      sampler,
      is_huge ? kHugeSize + sampler.Between(1, 600) : sampler.DrawSize())};
  Decorate(test_case.module, sampler, /*always_add_domains=*/false);
  AddSampleStep(test_case, sampler);
  return test_case;
}

Outcome CheckReachabilityBuild(const Subject& subject, const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(AllowOnly(test_case, {verb::kSample}));
  const Module& module = test_case.module;
  HLOFUZZ_ASSIGN_OR_RETURN(const auto loaded,
                           subject.Need<Graphs>().Load(module));
  Twin twin;
  HLOFUZZ_RETURN_IF_ERROR(twin.Load(subject, module));
  Outcome passed = kPassed;
  for (ComputationId id : module.ComputationIds()) {
    if (!FitsInMap(subject, module.computations[id])) {
      passed.unjudged.push_back({"", TooLargeForMap(subject)});
      continue;
    }
    const Pairs pairs = ChoosePairs(test_case, module, id, kMatrixBudget);
    auto map = loaded->BuildMap(id, MapEdges::kAll);
    HLOFUZZ_RETURN_IF_FAILED(
        CheckPresence(module, id, *loaded, twin.get(), *map));
    HLOFUZZ_RETURN_IF_FAILED(CheckPaths(module, id, pairs, Follow::kAllEdges,
                                        Channels::kMayAddPairs, *map));

    // BuildWithRestrictions follows what its caller selects, and nothing else.
    for (const bool operands : {true, false}) {
      map = loaded->BuildMap(
          id, operands ? MapEdges::kOperands : MapEdges::kControl);
      Verdict verdict =
          CheckPaths(module, id, pairs,
                     operands ? Follow::kOperands : Follow::kControlEdges,
                     Channels::kAddNothing, *map);
      if (!verdict) continue;
      verdict->site = "restricted";
      absl::StrAppend(&verdict->expected, " in a map restricted to ",
                      operands ? "operands" : "control edges");
      return verdict;
    }
  }
  return passed;
}

}  // namespace

extern const Property kReachabilityBuild = {
    .name = "reachability-build",
    .summary = "a new reachability map agrees with a plain search",
    .add_steps = AddSampleStep,
    .check = CheckReachabilityBuild,
    .generate = GenerateForBuild,
    .enumerate = AsItIs,
    .write_test = WriteMapBuildTest};

}  // namespace hlofuzz
