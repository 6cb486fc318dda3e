// Typed programs that are valid by construction.

#ifndef HLOFUZZ_GENERATORS_PROGRAMS_PROGRAMS_H_
#define HLOFUZZ_GENERATORS_PROGRAMS_PROGRAMS_H_

#include <string>
#include <vector>

#include "generators/policy.h"
#include "hlo/module.h"

namespace hlofuzz {

// `focus` names features of the group "programs" that it should be rich in.
Module GenerateProgram(Sampler& sampler, const std::vector<std::string>& focus);
// The same, and at times with the group "rare operations".
Module GenerateAnyProgram(Sampler& sampler);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_PROGRAMS_PROGRAMS_H_
