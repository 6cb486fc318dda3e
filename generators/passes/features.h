#ifndef HLOFUZZ_GENERATORS_PASSES_FEATURES_H_
#define HLOFUZZ_GENERATORS_PASSES_FEATURES_H_

#include "generators/policy.h"

namespace hlofuzz::feature {

// These are off unless they are in a program's focus.
inline constexpr char kForPasses[] = "for passes";

HLOFUZZ_FEATURE(kShardingCall, 175, kForPasses, "annotations", 15);
HLOFUZZ_FEATURE(kMixedContraction, 176, kForPasses, "mixed contractions", 15);
HLOFUZZ_FEATURE(kHalfContraction, 177, kForPasses, "half contractions", 15);
HLOFUZZ_FEATURE(kTransposedContraction, 178, kForPasses,
                "transposed contractions", 15);
HLOFUZZ_FEATURE(kBatchOfOne, 179, kForPasses, "batches of one", 15);
HLOFUZZ_FEATURE(kFactorization, 180, kForPasses, "factorizations", 15);
HLOFUZZ_FEATURE(kTriangularSystem, 181, kForPasses, "triangular systems", 15);
HLOFUZZ_FEATURE(kVectorOfIndices, 182, kForPasses, "vectors of indices", 15);
HLOFUZZ_FEATURE(kBranchInMap, 183, kForPasses, "branches in maps", 15);
HLOFUZZ_FEATURE(kSharedCallee, 184, kForPasses, "shared callees", 15);
HLOFUZZ_FEATURE(kReplicas, 185, kForPasses, "replicas", 15);
HLOFUZZ_FEATURE(kTotalOrder, 186, kForPasses, "total orders", 15);
HLOFUZZ_FEATURE(kLogistic, 187, kForPasses, "logistic", 15);
HLOFUZZ_FEATURE(kLowPrecision, 188, kForPasses, "low precision", 15);
HLOFUZZ_FEATURE(kConversionChain, 189, kForPasses, "chains of conversions", 15);
HLOFUZZ_FEATURE(kStochasticConversion, 190, kForPasses,
                "stochastic conversions", 15);
HLOFUZZ_FEATURE(kBatchNorm, 191, kForPasses, "batch norms", 15);
HLOFUZZ_FEATURE(kLongScan, 192, kForPasses, "long scans", 15);
HLOFUZZ_FEATURE(kLongReduction, 193, kForPasses, "long reductions", 15);
HLOFUZZ_FEATURE(kSortedPrefix, 194, kForPasses, "sorted prefixes", 15);
HLOFUZZ_FEATURE(kSlicedOperands, 195, kForPasses, "sliced operands", 15);
HLOFUZZ_FEATURE(kTransposingBroadcast, 196, kForPasses,
                "transposing broadcasts", 15);
HLOFUZZ_FEATURE(kDynamicOperation, 198, kForPasses, "dynamic operations", 20);
HLOFUZZ_FEATURE(kNarrowIndices, 199, kForPasses, "narrow indices", 10);
HLOFUZZ_FEATURE(kEntryLayouts, 197, kForPasses, "layouts", 0);

}  // namespace hlofuzz::feature

#endif  // HLOFUZZ_GENERATORS_PASSES_FEATURES_H_
