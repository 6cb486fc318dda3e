#ifndef HLOFUZZ_GENERATORS_COMPILE_FEATURES_H_
#define HLOFUZZ_GENERATORS_COMPILE_FEATURES_H_

#include "generators/policy.h"

namespace hlofuzz::feature {

inline constexpr char kCompiling[] = "compiling";

HLOFUZZ_FEATURE(kLayer, 133, kCompiling, "dense layers", 6);
HLOFUZZ_FEATURE(kImageConvolution, 134, kCompiling, "image convolutions", 5);
HLOFUZZ_FEATURE(kNormalization, 135, kCompiling, "normalizations", 5);
HLOFUZZ_FEATURE(kPooling, 136, kCompiling, "pooling and running sums", 5);
HLOFUZZ_FEATURE(kScan, 137, kCompiling, "updates in loops", 5);
HLOFUZZ_FEATURE(kSelfUpdate, 138, kCompiling, "updates from the array", 5);
HLOFUZZ_FEATURE(kRowScatter, 139, kCompiling, "scatters of rows", 4);
HLOFUZZ_FEATURE(kKeyedSort, 140, kCompiling, "computed sort keys", 3);
HLOFUZZ_FEATURE(kComputedReducer, 141, kCompiling, "computed reducers", 3);
HLOFUZZ_FEATURE(kDynamicSize, 142, kCompiling, "dynamic dimensions", 2);
HLOFUZZ_FEATURE(kSolve, 143, kCompiling, "triangular matrices", 2);
HLOFUZZ_FEATURE(kRandomBits, 144, kCompiling, "random bits", 1);
HLOFUZZ_FEATURE(kBarrier, 145, kCompiling, "barriers", 2);
HLOFUZZ_FEATURE(kSpecialFunction, 153, kCompiling, "special functions", 2);

// These don't go by the policy.
HLOFUZZ_FEATURE(kLargeArrays, 146, kCompiling, "large arrays", 0);
HLOFUZZ_FEATURE(kHighRank, 147, kCompiling, "ranks above 4", 0);
HLOFUZZ_FEATURE(kNarrowArrays, 148, kCompiling, "narrow arrays", 0);
HLOFUZZ_FEATURE(kAllConstant, 149, kCompiling, "all constant", 0);
HLOFUZZ_FEATURE(kOtherLayouts, 150, kCompiling, "layouts", 0);
HLOFUZZ_FEATURE(kDonation, 151, kCompiling, "donation", 0);
HLOFUZZ_FEATURE(kCompilerFlags, 152, kCompiling, "flags", 0);

}  // namespace hlofuzz::feature

#endif  // HLOFUZZ_GENERATORS_COMPILE_FEATURES_H_
