// What generators can produce, and how likely each thing is.

#ifndef HLOFUZZ_GENERATORS_POLICY_H_
#define HLOFUZZ_GENERATORS_POLICY_H_

#include <array>
#include <bitset>
#include <climits>
#include <initializer_list>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "compat/old_names.h"
#include "generators/tape.h"

namespace hlofuzz {

// Those of the modules and edits that components share. A tape means the same
// case for as long as the numbers stay.
enum class Feature {
  // Topologies.
  kChain,
  kDiamonds,
  kLadder,
  kLayers,
  kFanIn,
  kFanOut,
  kRandomGraph,
  // Sizes.
  kWordBoundary,
  kLarge,
  // Instructions.
  kRepeatedOperand,
  kLeaf,
  kDeadCode,
  kControlEdge,
  kArrays,
  kTuple,
  kToken,
  kCollective,
  kSharedChannel,
  kCall,
  kLoop,
  kConditional,
  kFusion,
  kOtherThread,
  // Domains.
  kDomain,
  kDomainFrontier,
  kSecondDomainKind,
  kChainedDomain,
  kRootDomain,
  kUnusedDomain,
  kInconsistentDomain,
  kTupleMetadata,
  // Edits.
  kAddInstruction = 32,
  kRemoveInstruction,
  kRewireOperand,
  kAddControlEdge,
  kRemoveControlEdge,
  kMoveRoot,
  kAddComputation,
  kRemoveComputation,
  kSeveralUpdates,
  kRecycledAddress,
  // Execution threads.
  kChosenThreads = 75,
  // Long lists.
  kManyUsers = 77,
  kManyControlEdges,
  kManyComputations,
  kManyThreads,
  kManyDomains,
  kManyKinds,
#include <vector>

#include "compat/old_features.inc"
};
inline constexpr int kMostFeatures = 512;
using FeatureSet = std::bitset<kMostFeatures>;

struct FeatureInfo {
  const char* group;
  const char* name;
  int percent;  // Of the opportunities in a case that has it switched on.
};
// For a component's own features, with the members of a FeatureInfo. Any number
// below kMostFeatures that is still free will do. Those from 55 on are off
// until Sampler::SwitchOn names their group.
//
//   HLOFUZZ_FEATURE(kTrackedCall, 67, "tracker", "calls", 40);
#define HLOFUZZ_FEATURE(constant, number, ...)          \
  inline constexpr ::hlofuzz::Feature constant{number}; \
  inline const bool constant##IsDefined =               \
      ::hlofuzz::DefineFeature(constant, {__VA_ARGS__})

bool DefineFeature(Feature feature, const FeatureInfo& info);
const FeatureInfo& InfoOf(Feature feature);
// In the order of their numbers.
const std::vector<Feature>& AllFeatures();

// A tape under one case's policy. Each case switches about half of the features
// off and boosts a few (swarm testing), so that none hides another.
class Sampler : public Tape {
 public:
  explicit Sampler(Tape tape);

  // Draws the policy for a group that few properties use, once. So a new group
  // leaves the tapes of the other properties meaning what they did.
  void SwitchOn(absl::string_view group);

  bool Allows(Feature feature) const { return Percent(feature) > 0; }
  // Whether to take this opportunity for the feature.
  bool Wants(Feature feature) {
    return Allows(feature) && Chance(Percent(feature));
  }
  // The same, for an opportunity that cannot fall through.
  bool Takes(Feature feature) { return Wants(feature) && Note(feature); }
  // One of the allowed features by weight, or the first if none is allowed.
  Feature Choose(std::initializer_list<Feature> features) {
    return ChooseAmong(features);
  }
  Feature ChooseAmong(absl::Span<const Feature> features);
  // Overrides what the policy drew.
  void SetPercent(Feature feature, int percent) {
    percents_[static_cast<int>(feature)] = percent;
  }

  // The number of instructions for a main computation, and for a helper.
  int DrawSize();
  int DrawHelperSize() { return Spend(Between(1, 7)); }
  // The length of a long list, or 0 if there is no room for one.
  int DrawListLength();
  HLOFUZZ_OLD_METHOD(DrawCrowd, DrawListLength)

  // From now on, those sizes add up to about this at most.
  void LimitSizes(int instructions) {
    budget_ = instructions;
    is_limited_ = true;
  }
  // Only a fuzzer's sizes are.
  bool IsLimited() const { return is_limited_; }
  bool HasBudget() const { return budget_ > 0; }
  bool HasBudgetFor(int instructions) const { return budget_ >= instructions; }
  // How many helpers, edits or other repetitions: mostly few.
  int DrawCount(int most) { return Between(1, Between(1, most)); }

  // Records that the case really has the feature.
  bool Note(Feature feature) {
    used_.set(static_cast<int>(feature));
    return true;
  }
  bool Used(Feature feature) const { return used_[static_cast<int>(feature)]; }
  const FeatureSet& used() const { return used_; }

 private:
  void DrawPercent(int feature);
  int Spend(int size);
  int Percent(Feature feature) const {
    return percents_[static_cast<int>(feature)];
  }

  std::array<uint8_t, kMostFeatures> percents_ = {};
  FeatureSet drawn_;
  int budget_ = INT_MAX;
  bool is_limited_ = false;
  FeatureSet used_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_POLICY_H_
