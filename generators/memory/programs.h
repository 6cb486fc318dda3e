#ifndef HLOFUZZ_GENERATORS_MEMORY_PROGRAMS_H_
#define HLOFUZZ_GENERATORS_MEMORY_PROGRAMS_H_

#include "generators/policy.h"
#include "hlo/step.h"

namespace hlofuzz {

// A front end has no fusions, bitcasts, asynchronous pairs or control edges.
Module GenerateMemoryProgram(Sampler& sampler, bool is_from_front_end);

// Donates some of the arguments.
void AddDonations(Case& test_case, Sampler& sampler);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_MEMORY_PROGRAMS_H_
