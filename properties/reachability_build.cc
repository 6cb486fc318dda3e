// A new map answers every query as a search of the graph does.

#include "generators/modules.h"
#include "generators/small_cases.h"
#include "properties/checks/paths.h"
#include "properties/checks/session.h"

namespace hlofuzz {
namespace {

using reference::Follow;

// Past this, the rows of native's map have a third level.
constexpr int kHugeSize = 8192;

Case GenerateForBuild(Dice& dice) {
  dice.SwitchOn("long lists");
  const bool is_huge = dice.Chance(1) && dice.HasBudgetFor(kHugeSize) &&
                       dice.Takes(Feature::kHugeComputation);
  Case test_case = {GenerateModuleOfSize(
      dice, is_huge ? kHugeSize + dice.Between(1, 600) : dice.DrawSize())};
  Decorate(test_case.module, dice, /*always_add_domains=*/false);
  AddSampleStep(test_case, dice);
  return test_case;
}

Outcome CheckReachabilityBuild(const Subject& subject, const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(AllowOnly(test_case, {Verb::kSample}));
  const Module& module = test_case.module;
  HLOFUZZ_ASSIGN_OR_RETURN(const auto loaded, subject.Load(module));
  Twin twin;
  HLOFUZZ_RETURN_IF_ERROR(twin.Load(subject, module));
  for (ComputationId id : module.ComputationIds()) {
    if (!FitsInMap(subject, module.computations[id])) continue;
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
  return kPassed;
}

}  // namespace

extern const Property kReachabilityBuild = {
    .name = "reachability-build",
    .summary = "a new reachability map agrees with a plain search",
    .add_steps = AddSampleStep,
    .check = CheckReachabilityBuild,
    .generate = GenerateForBuild,
    .enumerate = AsItIs};

}  // namespace hlofuzz
