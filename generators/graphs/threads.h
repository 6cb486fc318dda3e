// Steps that confine an operation to some execution threads.

#ifndef HLOFUZZ_GENERATORS_GRAPHS_THREADS_H_
#define HLOFUZZ_GENERATORS_GRAPHS_THREADS_H_

#include "generators/policy.h"
#include "hlo/step.h"

namespace hlofuzz {

// May choose some of the module's threads, or one that it lacks.
void AddThreadChoice(Case& test_case, Sampler& sampler);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_GRAPHS_THREADS_H_
