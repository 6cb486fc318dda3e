#include "generators/passes/programs.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "generators/compile/families.h"
#include "generators/compile/features.h"
#include "generators/passes/families.h"
#include "generators/passes/features.h"
#include "generators/programs/features.h"
#include "generators/programs/programs.h"
#include "hlo/graph.h"
#include "hlo/shape.h"

namespace hlofuzz {

namespace {

using namespace feature;

const std::vector<Family>& FamiliesForPasses() {
  static const auto& families = *[] {
    auto* all = new std::vector<Family>{
        {kShardingCall, AddAnnotation},
        {kNarrowIndices, AddNarrowIndexing},
        {kDynamicOperation, AddDynamicOperations},
        {kMixedContraction, AddMixedContraction},
        {kHalfContraction, AddHalfContraction},
        {kTransposedContraction, AddTransposedContraction},
        {kBatchOfOne, AddDotOfOneBatch},
        {kFactorization, AddFactorization},
        {kTriangularSystem, AddTriangularSystem},
        {kVectorOfIndices, AddVectorIndexing},
        {kBranchInMap, AddBranchInMap},
        {kSharedCallee, AddSharedCallee},
        {kReplicas, AddCollective},
        {kTotalOrder, AddTotalOrder},
        {kLogistic, AddLogistic},
        {kLowPrecision, AddLowPrecision},
        {kConversionChain, AddConversionChain},
        {kStochasticConversion, AddStochasticConversion},
        {kBatchNorm, AddBatchNorm},
        {kLongScan, AddLongScan},
        {kLongReduction, AddLongReduction},
        {kSortedPrefix, AddSortedPrefix},
        {kSlicedOperands, AddSlicedOperands},
        {kTransposingBroadcast, AddTransposingBroadcast}};
    all->insert(all->end(), CompilerFamilies().begin(),
                CompilerFamilies().end());
    return all;
  }();
  return families;
}

// The caller chooses those of the arguments and of the result.
void LayOutEntry(Module& module, Sampler& sampler) {
  // XLA's verifier wants one layout for both of its operands.
  if (sampler.Used(kStochasticConversion)) return;
  std::vector<InstructionId> edges = ParametersOf(module, module.entry);
  edges.push_back(module.computations[module.entry].root);
  for (InstructionId id : edges) {
    std::string& shape = module[id].shape;
    const auto arrays = ArraysOf(shape);
    if (IsTupleShape(shape) || !shape.ends_with(']') || !arrays ||
        arrays->empty() || arrays->front().rank() < 2)
      continue;
    shape += ListOf(DrawPermutation(sampler, arrays->front().rank()));
    sampler.Note(kEntryLayouts);
  }
}

}  // namespace

Module GeneratePassInput(Sampler& sampler, const PassNeeds& needs) {
  ProgramRecipe recipe = {.focus = needs.features,
                          .families = FamiliesForPasses()};
  if (!needs.takes_fusions) recipe.left_out = {kTypedFusion, kTypedControlEdge};
  if (sampler.Chance(30)) sampler.SwitchOn("rare operations");
  // Any pass may meet these.
  static constexpr Feature kCommon[] = {kMixedContraction,
                                        kTransposedContraction,
                                        kBatchOfOne,
                                        kLowPrecision,
                                        kConversionChain,
                                        kSlicedOperands,
                                        kTransposingBroadcast,
                                        kSortedPrefix,
                                        kLongScan,
                                        kBranchInMap,
                                        kNarrowIndices,
                                        kLayer,
                                        kPooling,
                                        kScan,
                                        kRowScatter,
                                        kKeyedSort,
                                        kComputedReducer};
  if (sampler.Chance(20))
    recipe.focus.emplace_back(InfoOf(sampler.Pick(kCommon)).name);
  const auto needs_any = [&](std::initializer_list<Feature> features) {
    return std::ranges::any_of(features, [&](Feature feature) {
      return std::ranges::count(needs.features, InfoOf(feature).name) > 0;
    });
  };
  if (sampler.Chance(needs_any({kLowPrecision, kNarrowType, kTotalOrder}) ? 60
                                                                          : 6))
    recipe.type = FindNumberType(
        sampler.Pick(std::array{"bf16", "f8e5m2", "f8e4m3fn", "s4", "u4"}));
  if (needs_any({kGather, kScatter, kBatchedIndexing}) && sampler.Chance(25))
    recipe.focus.emplace_back(InfoOf(kNarrowIndices).name);
  Module module = GenerateFromRecipe(sampler, recipe);
  if (needs_any({kEntryLayouts})) LayOutEntry(module, sampler);
  return module;
}

}  // namespace hlofuzz
