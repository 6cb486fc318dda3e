#ifndef HLOFUZZ_GENERATORS_REMAPPING_FEATURES_H_
#define HLOFUZZ_GENERATORS_REMAPPING_FEATURES_H_

#include "generators/policy.h"

namespace hlofuzz::feature {

HLOFUZZ_FEATURE(kFromBuilder, 63, "import", "from the builder", 50);
HLOFUZZ_FEATURE(kPlainNames, 64, "import", "plain names", 2);
HLOFUZZ_FEATURE(kRepeatedImport, 65, "import", "repeated", 40);
HLOFUZZ_FEATURE(kNestedImport, 66, "import", "nested", 40);
HLOFUZZ_FEATURE(kTrackedCall, 67, "tracker", "calls", 40);
HLOFUZZ_FEATURE(kInvalidCall, 68, "tracker", "invalid requests", 4);
HLOFUZZ_FEATURE(kSnapshotCopy, 69, "tracker", "copies", 50);
HLOFUZZ_FEATURE(kDisturbedSnapshot, 70, "tracker", "disturbed snapshots", 60);
HLOFUZZ_FEATURE(kOmittedParameters, 71, "tracker", "omitted parameters", 50);

}  // namespace hlofuzz::feature

#endif  // HLOFUZZ_GENERATORS_REMAPPING_FEATURES_H_
