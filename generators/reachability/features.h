#ifndef HLOFUZZ_GENERATORS_REACHABILITY_FEATURES_H_
#define HLOFUZZ_GENERATORS_REACHABILITY_FEATURES_H_

#include "generators/policy.h"

namespace hlofuzz::feature {

HLOFUZZ_FEATURE(kSetReachable, 42, "map primitives", "set one entry", 20);
HLOFUZZ_FEATURE(kUnion, 43, "map primitives", "union", 30);
HLOFUZZ_FEATURE(kFastUnion, 44, "map primitives", "fast union", 20);
HLOFUZZ_FEATURE(kReplace, 45, "map primitives", "replace", 10);
HLOFUZZ_FEATURE(kEmptyMap, 46, "map primitives", "empty map", 30);
HLOFUZZ_FEATURE(kHugeComputation, 83, "long lists", "over 8,192 instructions",
                40);

}  // namespace hlofuzz::feature

#endif  // HLOFUZZ_GENERATORS_REACHABILITY_FEATURES_H_
