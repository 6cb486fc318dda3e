// Reachability with no matrix is held to the same rule as the map, and has no
// licence to add pairs for channels.

#include "generators/graphs/small_cases.h"
#include "generators/reachability/steps.h"
#include "properties/reachability/export.h"
#include "properties/reachability/paths.h"
#include "properties/session.h"

namespace hlofuzz {
namespace {

Outcome CheckReachabilityDfs(const Subject& subject, const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(AllowOnly(test_case, {verb::kSample}));
  const Module& module = test_case.module;
  HLOFUZZ_ASSIGN_OR_RETURN(const auto loaded,
                           subject.Need<Graphs>().Load(module));
  Twin twin;
  HLOFUZZ_RETURN_IF_ERROR(twin.Load(subject, module));
  for (ComputationId id : module.ComputationIds()) {
    const auto search = loaded->BuildSearch(id);
    Verdict verdict = CheckPresence(module, id, *loaded, twin.get(), *search);
    if (!verdict) {
      verdict = CheckPaths(
          module, id, ChoosePairs(test_case, module, id, kSearchBudget),
          reference::Follow::kAllEdges, Channels::kAddNothing, *search);
    }
    if (!verdict) continue;
    // It is other code than the map's, so the same symptom is another defect.
    verdict->site = "search";
    return verdict;
  }
  return kPassed;
}

}  // namespace

extern const Property kReachabilityDfs = {
    .name = "reachability-dfs",
    .summary = "reachability with no matrix agrees with a plain search",
    .add_steps = AddSampleStep,
    .check = CheckReachabilityDfs,
    .enumerate = AsItIs,
    .write_test = WriteSearchTest};

}  // namespace hlofuzz
