#include "generators/memory/programs.h"

#include <array>

#include "generators/compile/families.h"
#include "generators/compile/features.h"
#include "generators/compile/steps.h"
#include "generators/memory/families.h"
#include "generators/memory/features.h"
#include "generators/programs/features.h"
#include "hlo/graph.h"

namespace hlofuzz {

namespace {

using namespace feature;

constexpr Family kMemoryFamilies[] = {{kRotatingLoop, AddRotatingLoop},
                                      {kPassingBranch, AddPassingBranch},
                                      {kPassingCall, AddPassingCall},
                                      {kUpdateInPlace, AddUpdateInPlace},
                                      {kFusedUpdate, AddSharingFusion},
                                      {kAliasingCall, AddAliasingCall},
                                      {kAlias, AddAlias},
                                      {kAsyncPair, AddAsyncPair},
                                      {kRowScatter, AddRowScatter}};

// What the program has made, and at times some of that again or its inputs.
void FinishEntry(Scope& entry) {
  entry.FinishWithUnused();
  Sampler& sampler = entry.sampler();
  if (!sampler.Takes(kRepeatedResult)) return;
  Module& module = entry.module();
  const InstructionId root = module.computations[entry.id()].root;
  Values results;
  for (const Value& value : entry.values()) {
    if (value.id == root ||
        (module[root].opcode == "tuple" &&
         std::ranges::count(module[root].operands, value.id) > 0))
      results.push_back(value);
  }
  for (int count = sampler.DrawCount(3); count > 0; --count)
    results.push_back(sampler.Pick(entry.values()));
  const InstructionId longer = entry.Tuple(results);
  module.computations[entry.id()].root = longer;
}

}  // namespace

Value AnyOfShape(Scope& scope, const ArrayShape& shape) {
  Values fitting;
  for (const Value& value : scope.values()) {
    if (shape == value) fitting.push_back(value);
  }
  if (fitting.empty() || scope.sampler().Chance(10)) return scope.Obtain(shape);
  return scope.sampler().Chance(30) ? fitting.back()
                                    : scope.sampler().Pick(fitting);
}

Values WithOthersOfShape(Scope& scope, const Value& x, int most) {
  Sampler& sampler = scope.sampler();
  Values values = {x};
  for (int count = sampler.Between(0, most); count > 0; --count) {
    const Value other =
        sampler.Chance(30) ? scope.ObtainBeside(x) : AnyOfShape(scope, x);
    values.insert(values.begin() + sampler.Draw(values.size() + 1), other);
  }
  return values;
}

Module GenerateMemoryProgram(Sampler& sampler, bool is_from_front_end) {
  sampler.SwitchOn("programs");
  sampler.SwitchOn(kMemory);
  // To a planner they are like any other operation. A repeated call would give
  // a computation two callers.
  for (Feature feature : {kCompare, kSelect, kReshape, kPad, kDynamicSlice,
                          kGather, kReduceWindow, kConvolution, kRepeat, kTwin})
    sampler.SetPercent(feature, 0);
  if (sampler.Chance(60)) {
    for (Feature feature : {kConvert, kBroadcast, kSlice, kConcatenate, kReduce,
                            kDot, kEmptyArray})
      sampler.SetPercent(feature, 0);
  }
  sampler.SetPercent(kUnary, 12);
  sampler.SetPercent(kRowScatter, sampler.Chance(30) ? 8 : 0);
  if (is_from_front_end) {
    for (Feature feature : {kTypedFusion, kEffect, kTypedControlEdge,
                            kFusedUpdate, kAliasingCall, kAlias, kAsyncPair})
      sampler.SetPercent(feature, 0);
  }
  ProgramDraft draft = {
      .sampler = sampler,
      .types = {FindNumberType(sampler.Pick(std::array{"s32", "f32", "s8"}))},
      .sizes = {2, sampler.Between(2, 5)},
      .families = kMemoryFamilies};
  Scope entry(draft);
  draft.module.entry = entry.id();
  entry.Parameter(
      {draft.types[0], Dimensions(sampler.Between(1, 2), draft.sizes[1])});
  entry.Grow(sampler.Between(1, sampler.Chance(3)    ? 50
                                : sampler.Chance(25) ? 14
                                                     : 6));
  FinishEntry(entry);
  Compact(draft.module);
  return std::move(draft.module);
}

void AddDonations(Case& test_case, Sampler& sampler) {
  sampler.SwitchOn(kMemory);
  for (InstructionId id :
       ParametersOf(test_case.module, test_case.module.entry)) {
    if (sampler.Takes(kDonatedArgument))
      test_case.steps.push_back({verb::kDonate, {test_case.module[id].name}});
  }
}

}  // namespace hlofuzz
