// What generators can produce, and how likely each thing is.

#ifndef HLOFUZZ_GENERATORS_POLICY_H_
#define HLOFUZZ_GENERATORS_POLICY_H_

#include <array>
#include <bitset>
#include <climits>
#include <initializer_list>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "generators/tape.h"

namespace hlofuzz {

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
  kFailingNormalizer,
  // Edits.
  kAddInstruction,
  kRemoveInstruction,
  kRewireOperand,
  kAddControlEdge,
  kRemoveControlEdge,
  kMoveRoot,
  kAddComputation,
  kRemoveComputation,
  kSeveralUpdates,
  kRecycledAddress,
  // Primitives of the reachability map.
  kSetReachable,
  kUnion,
  kFastUnion,
  kReplace,
  kEmptyMap,
  // Schedules.
  kShuffledSchedule,
  kMovedInSchedule,
  kDroppedFromSchedule,
  kRepeatedInSchedule,
  kForeignInSchedule,
  kMissingSequence,
  kFusionSequence,
  kStaleSchedule,
  // The groups from here on are off until a generator switches them on.
  // Loading.
  kScheduledModule,
  kAnnotation,
  kRenumbered,
  kDanglingId,
  kRepeatedId,
  kCyclicIds,
  kMissingPart,
  kBadSchedule,
  // Importing.
  kFromBuilder,
  kPlainNames,
  kRepeatedImport,
  kNestedImport,
  // The tracker.
  kTrackedCall,
  kInvalidCall,
  kSnapshotCopy,
  kDisturbedSnapshot,
  kOmittedParameters,
  // Side-effect tokens.
  kSideEffect,
  kEmptyTokenList,
  kOddCoreEntry,
  // Execution threads.
  kChosenThreads,
  kUnscheduledThread,
  // Long lists.
  kManyUsers,
  kManyControlEdges,
  kManyComputations,
  kManyThreads,
  kManyDomains,
  kManyKinds,
  kHugeComputation,
  // Typed programs.
  kUnary,
  kBinary,
  kCompare,
  kSelect,
  kConvert,
  kBroadcast,
  kReshape,
  kTranspose,
  kReverse,
  kSlice,
  kConcatenate,
  kPad,
  kDynamicSlice,
  kDynamicUpdate,
  kGather,
  kScatter,
  kReduce,
  kReduceWindow,
  kDot,
  kConvolution,
  kSort,
  kTypedTuple,
  kTypedCall,
  kTypedFusion,
  kTypedConditional,
  kCountedLoop,
  kEffect,
  kRepeat,
  kTwin,
  kConstant,
  kIota,
  kDeadValue,
  kTypedControlEdge,
  kEmptyArray,
  kPreds,
  kSignedIntegers,
  kUnsignedIntegers,
  kFloats,
  kComplexNumbers,
};
inline constexpr int kFeatureCount =
    static_cast<int>(Feature::kComplexNumbers) + 1;
using FeatureSet = std::bitset<kFeatureCount>;

struct FeatureInfo {
  const char* group;
  const char* name;
  int percent;  // Of the opportunities in a case that has it switched on.
};
const FeatureInfo& InfoOf(Feature feature);

// A tape under one case's policy. Each case switches about half of the features
// off and boosts a few (swarm testing), so that none hides another.
class Dice : public Tape {
 public:
  explicit Dice(Tape tape);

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
  int DrawCrowd();
  // From now on, those sizes add up to about this at most.
  void LimitSizes(int instructions) { budget_ = instructions; }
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

  std::array<int, kFeatureCount> percents_ = {};
  FeatureSet drawn_;
  int budget_ = INT_MAX;
  FeatureSet used_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_POLICY_H_
