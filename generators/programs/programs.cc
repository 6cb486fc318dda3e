#include "generators/programs/programs.h"

#include <algorithm>

#include "base/text.h"
#include "generators/programs/features.h"
#include "generators/programs/scope.h"
#include "hlo/graph.h"

namespace hlofuzz {
namespace {

using namespace feature;

constexpr Family kFamilies[] = {{kBinary, AddBinary},
                                {kUnary, AddUnary},
                                {kCompare, AddComparison},
                                {kSelect, AddChoice},
                                {kConvert, AddConversion},
                                {kBroadcast, AddBroadcast},
                                {kReshape, AddReshape},
                                {kTranspose, AddTranspose},
                                {kReverse, AddReverse},
                                {kSlice, AddSlice},
                                {kConcatenate, AddConcatenate},
                                {kPad, AddPad},
                                {kDynamicSlice, AddDynamicSlice},
                                {kDynamicUpdate, AddDynamicUpdate},
                                {kGather, AddGather},
                                {kScatter, AddScatter},
                                {kReduce, AddReduce},
                                {kReduceWindow, AddReduceWindow},
                                {kDot, AddDot},
                                {kConvolution, AddConvolution},
                                {kSort, AddSort},
                                {kTypedTuple, AddTuple},
                                {kTypedCall, AddCall},
                                {kTypedFusion, AddFusion},
                                {kTypedConditional, AddConditional},
                                {kCountedLoop, AddLoop},
                                {kEffect, AddEffect},
                                {kRepeat, AddRepeat},
                                {kTwin, AddTwin}};

// These are off unless their group is switched on, or they are the focus.
constexpr Family kRareFamilies[] = {{kArgMax, AddArgMax},
                                    {kSelectAndScatter, AddSelectAndScatter},
                                    {kMap, AddMap},
                                    {kTopK, AddTopK},
                                    {kBatchedIndexing, AddBatchedIndexing},
                                    {kFourier, AddFourier},
                                    {kFunction, AddFunction},
                                    {kReducePrecision, AddReducePrecision},
                                    {kOtherWidth, AddOtherWidth},
                                    {kNarrowType, AddNarrowType}};

constexpr size_t kMostInstructions = 150;

Family DrawFamily(Sampler& sampler, absl::Span<const Family> more) {
  absl::InlinedVector<Family, 64> families;
  for (const absl::Span<const Family> some :
       {absl::MakeSpan(kFamilies), absl::MakeSpan(kRareFamilies), more})
    families.insert(families.end(), some.begin(), some.end());
  absl::InlinedVector<Feature, 64> features;
  for (const Family& family : families) features.push_back(family.feature);
  return *std::ranges::find(families, sampler.ChooseAmong(features),
                            &Family::feature);
}

}  // namespace

// With few families, each pair of them meets often.
void ChooseFamilies(Sampler& sampler) {
  // Families that rewrites often join.
  static const auto& themes = *new std::vector<std::vector<Feature>>{
      {kBinary, kUnary, kTwin},
      {kBinary, kUnary, kCompare, kSelect, kConvert, kTwin, kRepeat},
      {kBinary, kCompare, kSelect, kConvert, kBroadcast},
      {kBroadcast, kReshape, kTranspose, kReverse, kSlice, kConcatenate, kPad},
      {kDynamicSlice, kDynamicUpdate, kGather, kScatter, kPad, kBroadcast,
       kBinary},
      {kDot, kConvolution, kReduce, kReduceWindow, kTranspose, kReshape, kPad,
       kConcatenate}};
  const int way = sampler.Draw(10);
  if (way < 2) return;
  const std::vector<Feature>* theme =
      way < 5 ? nullptr : &themes[sampler.Draw(themes.size())];
  for (const Family& family : kFamilies) {
    const Feature feature = family.feature;
    if (theme == nullptr) {
      if (sampler.Chance(65)) sampler.SetPercent(feature, 0);
      continue;
    }
    const bool is_on = std::ranges::count(*theme, feature) > 0 &&
                       (theme->size() <= 3 || sampler.Chance(60));
    sampler.SetPercent(feature, !is_on ? 0 : feature == kBinary ? 20 : 10);
  }
}

std::vector<const NumberType*> DrawTypes(Sampler& sampler) {
  std::vector<const NumberType*> types;
  for (int count = sampler.DrawCount(3); count > 0; --count) {
    const auto all = AllNumberTypes();
    const NumberType& type =
        all[sampler.Draw(sampler.Chance(55) ? all.size() : 2)];
    static constexpr Feature kOfKind[] = {
        kPreds, kSignedIntegers, kUnsignedIntegers, kFloats, kComplexNumbers};
    sampler.Note(kOfKind[type.kind]);
    types.push_back(&type);
  }
  return types;
}

Dimensions DrawSmallSizes(Sampler& sampler) {
  Dimensions sizes;
  for (int count = sampler.Between(2, 4); count > 0; --count) {
    sizes.push_back(
        sampler.Wants(kEmptyArray)
            ? 0
            : sampler.Pick(std::array{2, 1, 3, 4, 2, 3, 1, 5, 6, 8}));
  }
  return sizes;
}

void Scope::Grow(int operations) {
  std::optional<Family> family;
  for (int tries = 3 * operations;
       operations > 0 && tries > 0 &&
       module().instructions.size() <
           draft_.first_instruction + kMostInstructions;
       --tries) {
    // Many rewrites join two operations of a kind.
    if (!family || !sampler().Chance(25))
      family = DrawFamily(sampler(), draft_.families);
    if (family->add(*this, Pick()) && sampler().Note(family->feature)) {
      --operations;
    } else {
      family.reset();
    }
  }
}

Module GenerateProgram(Sampler& sampler,
                       const std::vector<std::string>& focus) {
  return GenerateFromRecipe(sampler, {.focus = focus});
}

Module GenerateFromRecipe(Sampler& sampler, const ProgramRecipe& recipe) {
  const std::vector<std::string>& focus = recipe.focus;
  sampler.SwitchOn("programs");
  ChooseFamilies(sampler);
  for (Feature feature : AllFeatures()) {
    const FeatureInfo& info = InfoOf(feature);
    if (std::ranges::count(focus, info.name) > 0 &&
        (IsOneOf(info.group, {"programs", "rare operations"}) ||
         std::ranges::count(recipe.families, feature, &Family::feature) > 0)) {
      sampler.SetPercent(feature, std::clamp(4 * info.percent, 40, 80));
    }
  }
  for (Feature feature : recipe.left_out) sampler.SetPercent(feature, 0);
  ProgramDraft draft = {.sampler = sampler,
                        .types = DrawTypes(sampler),
                        .families = recipe.families};
  if (recipe.type != nullptr) draft.types[0] = recipe.type;
  draft.sizes = DrawSmallSizes(sampler);
  Scope entry(draft);
  draft.module.entry = entry.id();
  // Rewrites soon do away with what comes of constants alone.
  if (sampler.Chance(25) || std::ranges::count(focus, "constants") > 0) {
    entry.Pick();
  } else {
    entry.Parameter(entry.DrawShape());
  }
  entry.Grow(sampler.Between(1, sampler.Chance(30) ? 16 : 7));
  entry.FinishWithUnused();
  Compact(draft.module);
  return std::move(draft.module);
}

Module GenerateAnyProgram(Sampler& sampler) {
  if (sampler.Chance(50)) sampler.SwitchOn("rare operations");
  return GenerateProgram(sampler, {});
}

}  // namespace hlofuzz
