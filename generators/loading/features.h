#ifndef HLOFUZZ_GENERATORS_LOADING_FEATURES_H_
#define HLOFUZZ_GENERATORS_LOADING_FEATURES_H_

#include "generators/policy.h"

namespace hlofuzz::feature {

HLOFUZZ_FEATURE(kScheduledModule, 55, "loading", "scheduled", 60);
HLOFUZZ_FEATURE(kAnnotation, 56, "loading", "attributes", 80);
HLOFUZZ_FEATURE(kRenumbered, 57, "loading", "renumbered", 80);
HLOFUZZ_FEATURE(kDanglingId, 58, "loading", "dangling id", 20);
HLOFUZZ_FEATURE(kRepeatedId, 59, "loading", "repeated id", 20);
HLOFUZZ_FEATURE(kCyclicIds, 60, "loading", "cyclic ids", 20);
HLOFUZZ_FEATURE(kMissingPart, 61, "loading", "missing part", 10);
HLOFUZZ_FEATURE(kBadSchedule, 62, "loading", "bad schedule", 40);

}  // namespace hlofuzz::feature

#endif  // HLOFUZZ_GENERATORS_LOADING_FEATURES_H_
