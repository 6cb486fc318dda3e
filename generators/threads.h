// Steps that confine an operation to some execution threads.

#ifndef HLOFUZZ_GENERATORS_THREADS_H_
#define HLOFUZZ_GENERATORS_THREADS_H_

#include "generators/policy.h"
#include "hlo/step.h"

namespace hlofuzz {

// May choose some of the module's threads, or one that it lacks.
void AddThreadChoice(Case& test_case, Dice& dice);

// May take a thread that wasn't chosen out of the schedule, before any edit.
void UnscheduleOtherThreads(Case& test_case, Dice& dice);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_THREADS_H_
