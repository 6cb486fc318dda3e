#ifndef HLOFUZZ_GENERATORS_GRAPH_UTILS_CASES_H_
#define HLOFUZZ_GENERATORS_GRAPH_UTILS_CASES_H_

#include "generators/policy.h"
#include "hlo/module.h"
#include "hlo/scripts.pb.h"

namespace hlofuzz {

scripts::Cycles GenerateCycleScript(Sampler& sampler);

// Small computations that call each other in many ways.
Module GenerateCallingModule(Sampler& sampler);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_GRAPH_UTILS_CASES_H_
