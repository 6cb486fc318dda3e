// Cases for saving and loading modules.

#ifndef HLOFUZZ_GENERATORS_LOADING_MODULES_H_
#define HLOFUZZ_GENERATORS_LOADING_MODULES_H_

#include "generators/policy.h"
#include "hlo/step.h"

namespace hlofuzz {

// A valid module that may also have a schedule, and attributes that no graph
// algorithm reads.
Module GenerateAnnotatedModule(Sampler& sampler);

// May add a renumber step.
void AddNumbering(Case& test_case, Sampler& sampler);

// The proto of such a module, with its ids or its schedule damaged.
Document GenerateDamagedProto(Sampler& sampler);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_LOADING_MODULES_H_
