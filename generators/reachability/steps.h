#ifndef HLOFUZZ_GENERATORS_REACHABILITY_STEPS_H_
#define HLOFUZZ_GENERATORS_REACHABILITY_STEPS_H_

#include "hlo/step.h"

namespace hlofuzz::verb {

HLOFUZZ_VERB(kSample, "sample", " W");
HLOFUZZ_VERB(kStartEmpty, "start-empty");
HLOFUZZ_VERB(kSetReachable, "set-reachable", " I -> I");
HLOFUZZ_VERB(kUnion, "union", " I = (*)");
HLOFUZZ_VERB(kFastUnion, "fast-union", " I = (*)");
HLOFUZZ_VERB(kFastUnionByIndex, "fast-union-by-index", " I = (*)");
HLOFUZZ_VERB(kReplace, "replace", " I -> I");

}  // namespace hlofuzz::verb

#endif  // HLOFUZZ_GENERATORS_REACHABILITY_STEPS_H_
