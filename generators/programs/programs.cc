#include "generators/programs/programs.h"

#include <algorithm>

#include "generators/programs/scope.h"
#include "hlo/graph.h"

namespace hlofuzz {
namespace {

using enum Feature;

struct Family {
  Feature feature;
  Result (*add)(Scope&, const Value&);
};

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

constexpr size_t kMostInstructions = 150;

const Family& DrawFamily(Dice& dice) {
  std::array<Feature, std::size(kFamilies)> features;
  std::ranges::transform(kFamilies, features.begin(), &Family::feature);
  return *std::ranges::find(kFamilies, dice.ChooseAmong(features),
                            &Family::feature);
}

// With few families, each pair of them meets often.
void ChooseFamilies(Dice& dice) {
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
  const int way = dice.Draw(10);
  if (way < 2) return;
  const std::vector<Feature>* theme =
      way < 5 ? nullptr : &themes[dice.Draw(themes.size())];
  for (const Family& family : kFamilies) {
    const Feature feature = family.feature;
    if (theme == nullptr) {
      if (dice.Chance(65)) dice.SetPercent(feature, 0);
      continue;
    }
    const bool is_on = std::ranges::count(*theme, feature) > 0 &&
                       (theme->size() <= 3 || dice.Chance(60));
    dice.SetPercent(feature, !is_on ? 0 : feature == kBinary ? 20 : 10);
  }
}

std::vector<const NumberType*> DrawTypes(Dice& dice) {
  std::vector<const NumberType*> types;
  for (int count = dice.DrawCount(3); count > 0; --count) {
    const auto all = AllNumberTypes();
    const NumberType& type = all[dice.Draw(dice.Chance(55) ? all.size() : 2)];
    static constexpr Feature kOfKind[] = {
        kPreds, kSignedIntegers, kUnsignedIntegers, kFloats, kComplexNumbers};
    dice.Note(kOfKind[type.kind]);
    types.push_back(&type);
  }
  return types;
}

}  // namespace

void Scope::Grow(int operations) {
  const Family* family = nullptr;
  for (int tries = 3 * operations;
       operations > 0 && tries > 0 &&
       module().instructions.size() < kMostInstructions;
       --tries) {
    // Many rewrites join two operations of a kind.
    if (family == nullptr || !dice().Chance(25)) family = &DrawFamily(dice());
    if (family->add(*this, Pick()) && dice().Note(family->feature)) {
      --operations;
    } else {
      family = nullptr;
    }
  }
}

Module GenerateProgram(Dice& dice, const std::vector<std::string>& focus) {
  dice.SwitchOn("programs");
  ChooseFamilies(dice);
  for (int i = 0; i < kFeatureCount; ++i) {
    const FeatureInfo& info = InfoOf(static_cast<Feature>(i));
    if (absl::string_view(info.group) == "programs" &&
        std::ranges::count(focus, info.name) > 0) {
      dice.SetPercent(static_cast<Feature>(i),
                      std::clamp(4 * info.percent, 40, 80));
    }
  }
  ProgramDraft draft = {.dice = dice, .types = DrawTypes(dice)};
  for (int count = dice.Between(2, 4); count > 0; --count) {
    draft.sizes.push_back(
        dice.Wants(kEmptyArray)
            ? 0
            : dice.Pick(std::array{2, 1, 3, 4, 2, 3, 1, 5, 6, 8}));
  }
  Scope entry(draft);
  draft.module.entry = entry.id();
  // Rewrites soon do away with what comes of constants alone.
  if (dice.Chance(25) || std::ranges::count(focus, "constants") > 0) {
    entry.Pick();
  } else {
    entry.Parameter(entry.DrawShape());
  }
  entry.Grow(dice.Between(1, dice.Chance(30) ? 16 : 7));
  entry.FinishWithUnused();
  Compact(draft.module);
  return std::move(draft.module);
}

}  // namespace hlofuzz
