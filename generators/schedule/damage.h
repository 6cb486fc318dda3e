// Steps that set schedules, valid and not.

#ifndef HLOFUZZ_GENERATORS_SCHEDULE_DAMAGE_H_
#define HLOFUZZ_GENERATORS_SCHEDULE_DAMAGE_H_

#include "generators/policy.h"
#include "hlo/step.h"

namespace hlofuzz {

// May give a few computations another valid order than that of their lists.
void AddShuffledSequences(Case& test_case, Sampler& sampler);

// Adds steps that may leave the schedule stale or damaged in any way.
void AddScheduleDamage(Case& test_case, Sampler& sampler);

// May take a thread that wasn't chosen out of the schedule, before any edit.
void UnscheduleOtherThreads(Case& test_case, Sampler& sampler);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_SCHEDULE_DAMAGE_H_
