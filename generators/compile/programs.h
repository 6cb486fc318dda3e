// Programs that a front end may send to a whole compiler.

#ifndef HLOFUZZ_GENERATORS_COMPILE_PROGRAMS_H_
#define HLOFUZZ_GENERATORS_COMPILE_PROGRAMS_H_

#include "generators/policy.h"
#include "hlo/step.h"

namespace hlofuzz {

// One program with large arrays, or a batch of small ones. Then the entry calls
// each on parameters of its own, and the case has the step `batch`.
Case GenerateCompilerInput(Sampler& sampler);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_COMPILE_PROGRAMS_H_
