#include "generators/policy.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/registry.h"

namespace hlofuzz {
namespace {

// Every case draws a policy for the features below this number.
constexpr int kAlwaysDrawn = 55;

struct FeatureTable {
  void Add(Feature feature, const FeatureInfo& info) {
    const auto number = static_cast<size_t>(feature);
    if (number >= infos.size() || infos[number].name != nullptr)
      DieOfMisuse(absl::StrCat("the feature '", info.name,
                               "' needs a free number below ", kMostFeatures));
    infos[number] = info;
    all.insert(std::ranges::upper_bound(all, feature), feature);
  }

  std::array<FeatureInfo, kMostFeatures> infos = {};
  std::vector<Feature> all;
};

FeatureTable& Features() {
  using enum Feature;
  static constexpr std::pair<Feature, FeatureInfo> kShared[] = {
      {kChain, {"graphs", "chains", 10}},
      {kDiamonds, {"graphs", "diamonds", 10}},
      {kLadder, {"graphs", "ladders", 10}},
      {kLayers, {"graphs", "layers", 10}},
      {kFanIn, {"graphs", "wide fan-in", 10}},
      {kFanOut, {"graphs", "wide fan-out", 10}},
      {kRandomGraph, {"graphs", "random", 30}},
      {kWordBoundary, {"graphs", "size at a word boundary", 8}},
      {kLarge, {"graphs", "over 64 instructions", 5}},
      {kRepeatedOperand, {"instructions", "repeated operands", 10}},
      {kLeaf, {"instructions", "late constants", 10}},
      {kDeadCode, {"instructions", "dead code", 60}},
      {kControlEdge, {"instructions", "control edges", 70}},
      {kArrays, {"instructions", "arrays", 40}},
      {kTuple, {"instructions", "tuples", 10}},
      {kToken, {"instructions", "tokens", 10}},
      {kCollective, {"instructions", "collectives", 25}},
      {kSharedChannel, {"instructions", "shared channels", 35}},
      {kCall, {"instructions", "calls", 20}},
      {kLoop, {"instructions", "loops", 20}},
      {kConditional, {"instructions", "conditionals", 20}},
      {kFusion, {"instructions", "fusions", 30}},
      {kOtherThread, {"instructions", "other threads", 25}},
      {kDomain, {"domains", "any", 10}},
      {kDomainFrontier, {"domains", "along a frontier", 25}},
      {kSecondDomainKind, {"domains", "second kind", 25}},
      {kChainedDomain, {"domains", "chained", 25}},
      {kRootDomain, {"domains", "at the root", 20}},
      {kUnusedDomain, {"domains", "unused", 10}},
      {kInconsistentDomain, {"domains", "inconsistent", 25}},
      {kTupleMetadata, {"domains", "tuple metadata", 40}},
      {kAddInstruction, {"edits", "add instruction", 30}},
      {kRemoveInstruction, {"edits", "remove instruction", 20}},
      {kRewireOperand, {"edits", "rewire operand", 20}},
      {kAddControlEdge, {"edits", "add control edge", 20}},
      {kRemoveControlEdge, {"edits", "remove control edge", 10}},
      {kMoveRoot, {"edits", "move root", 5}},
      {kAddComputation, {"edits", "add computation", 8}},
      {kRemoveComputation, {"edits", "remove computation", 8}},
      {kSeveralUpdates, {"edits", "several updates", 25}},
      {kRecycledAddress, {"edits", "recycled addresses", 30}},
      {kChosenThreads, {"threads", "only some", 90}},
      {kManyUsers, {"long lists", "users", 6}},
      {kManyControlEdges, {"long lists", "control edges", 10}},
      {kManyComputations, {"long lists", "computations", 6}},
      {kManyThreads, {"long lists", "threads", 60}},
      {kManyDomains, {"long lists", "domains", 12}},
      {kManyKinds, {"long lists", "kinds of domain", 50}},
  };
  static FeatureTable& table = *[] {
    auto* shared = new FeatureTable;
    for (const auto& [feature, info] : kShared) shared->Add(feature, info);
    return shared;
  }();
  return table;
}

}  // namespace

bool DefineFeature(Feature feature, const FeatureInfo& info) {
  Features().Add(feature, info);
  return true;
}

const FeatureInfo& InfoOf(Feature feature) {
  return Features().infos[static_cast<int>(feature)];
}

const std::vector<Feature>& AllFeatures() { return Features().all; }

Sampler::Sampler(Tape tape) : Tape(std::move(tape)) {
  for (int i = 0; i < kAlwaysDrawn; ++i) DrawPercent(i);
}

void Sampler::SwitchOn(absl::string_view group) {
  for (Feature feature : AllFeatures()) {
    const int number = static_cast<int>(feature);
    if (!drawn_[number] && InfoOf(feature).group == group) DrawPercent(number);
  }
}

void Sampler::DrawPercent(int feature) {
  static constexpr int kBoosts[] = {0, 0, 0, 1, 1, 2};
  percents_[feature] =
      std::min(Features().infos[feature].percent * Pick(kBoosts), 95);
  drawn_.set(feature);
}

Feature Sampler::ChooseAmong(absl::Span<const Feature> features) {
  int total = 0;
  for (Feature feature : features) total += Percent(feature);
  int roll = Draw(total);
  for (Feature feature : features) {
    roll -= Percent(feature);
    if (roll < 0) return feature;
  }
  return *features.begin();
}

int Sampler::Spend(int size) {
  size = std::clamp(budget_, 1, size);
  budget_ -= size;
  return size;
}

int Sampler::DrawListLength() {
  static constexpr int kBoundaries[] = {32, 64, 64, 64};
  static constexpr int kOffsets[] = {0, 0, 1, -1};
  int size = 0;
  if (Chance(35)) {
    size = Pick(kBoundaries);
    size += Pick(kOffsets);
  } else {
    size = Between(9, 20);
  }
  return HasBudgetFor(size) ? Spend(size) : 0;
}

int Sampler::DrawSize() {
  int size = 0;
  if (Takes(Feature::kWordBoundary)) {
    static constexpr int kBoundaries[] = {32, 64,  64,  100, 128,
                                          64, 192, 256, 512};
    size = Pick(kBoundaries);
    if (size == 512 && Chance(30)) size = 1024;
    size += Between(-1, 1);
  } else if (Wants(Feature::kLarge)) {
    size = Between(65, Between(65, 700));
  } else {
    size = Between(1, Chance(35) ? 64 : 10);
  }
  size = Spend(size);
  if (size > 64) Note(Feature::kLarge);
  return size;
}

}  // namespace hlofuzz
