#ifndef HLOFUZZ_GENERATORS_MEMORY_STEPS_H_
#define HLOFUZZ_GENERATORS_MEMORY_STEPS_H_

#include "hlo/step.h"

namespace hlofuzz::verb {

// The members of PlanOptions.
HLOFUZZ_VERB(kScheduler, "scheduler", " W");
HLOFUZZ_VERB(kRegionAnalysis, "region-analysis");
HLOFUZZ_VERB(kLateCopyRemoval, "late-copy-removal");
HLOFUZZ_VERB(kUnordered, "unordered");
HLOFUZZ_VERB(kAlignment, "alignment", " W");
HLOFUZZ_VERB(kHeapLimit, "heap-limit", " W");
HLOFUZZ_VERB(kIsolate, "isolate", " W");

// A plan that the case holds: number, size and "live-out" or "temporary"; and
// instruction, shape index, allocation, offset and size.
HLOFUZZ_VERB(kAllocation, "allocation", " W W W");
HLOFUZZ_VERB(kPlace, "place", " I W W W W");

}  // namespace hlofuzz::verb

#endif  // HLOFUZZ_GENERATORS_MEMORY_STEPS_H_
