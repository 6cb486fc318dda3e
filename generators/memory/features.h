#ifndef HLOFUZZ_GENERATORS_MEMORY_FEATURES_H_
#define HLOFUZZ_GENERATORS_MEMORY_FEATURES_H_

#include "generators/policy.h"

namespace hlofuzz::feature {

inline constexpr char kMemory[] = "memory";

HLOFUZZ_FEATURE(kRotatingLoop, 200, kMemory, "loops that rotate their state",
                14);
HLOFUZZ_FEATURE(kPassingBranch, 201, kMemory, "branches that return operands",
                12);
HLOFUZZ_FEATURE(kPassingCall, 202, kMemory, "calls that return operands", 5);
HLOFUZZ_FEATURE(kUpdateInPlace, 203, kMemory, "updates in place", 14);
HLOFUZZ_FEATURE(kFusedUpdate, 204, kMemory, "fusions that may share", 10);
HLOFUZZ_FEATURE(kAliasingCall, 205, kMemory, "aliasing custom calls", 4);
HLOFUZZ_FEATURE(kAlias, 206, kMemory, "bitcasts, barriers and copies", 7);
HLOFUZZ_FEATURE(kAsyncPair, 207, kMemory, "asynchronous pairs", 9);
HLOFUZZ_FEATURE(kRepeatedResult, 208, kMemory, "repeated results", 50);
HLOFUZZ_FEATURE(kDonatedArgument, 209, kMemory, "donation", 60);

}  // namespace hlofuzz::feature

#endif  // HLOFUZZ_GENERATORS_MEMORY_FEATURES_H_
