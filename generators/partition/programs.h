// Typed programs for a mesh of devices.

#ifndef HLOFUZZ_GENERATORS_PARTITION_PROGRAMS_H_
#define HLOFUZZ_GENERATORS_PARTITION_PROGRAMS_H_

#include "generators/policy.h"
#include "hlo/step.h"

namespace hlofuzz {

// Without `is_manual`, only a few have a manual region.
Case GenerateShardedProgram(bool is_manual, Sampler& sampler);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_PARTITION_PROGRAMS_H_
