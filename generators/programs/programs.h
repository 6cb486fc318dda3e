// Typed programs that are valid by construction.

#ifndef HLOFUZZ_GENERATORS_PROGRAMS_PROGRAMS_H_
#define HLOFUZZ_GENERATORS_PROGRAMS_PROGRAMS_H_

#include <string>
#include <vector>

#include "generators/policy.h"
#include "generators/programs/scope.h"
#include "hlo/module.h"

namespace hlofuzz {

// `focus` names features of the group "programs" that it should be rich in.
Module GenerateProgram(Sampler& sampler, const std::vector<std::string>& focus);
// The same, and at times with the group "rare operations".
Module GenerateAnyProgram(Sampler& sampler);

struct ProgramRecipe {
  // These may also be rare operations, or among `families`.
  std::vector<std::string> focus = {};
  // A component's own. Without the focus, they go by the policy.
  absl::Span<const Family> families = {};
  std::vector<Feature> left_out = {};
  // In place of the first type that is drawn.
  const NumberType* type = nullptr;
};
Module GenerateFromRecipe(Sampler& sampler, const ProgramRecipe& recipe);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_PROGRAMS_PROGRAMS_H_
