// Programs for passes: what each is promised, and what makes it fire.

#ifndef HLOFUZZ_GENERATORS_PASSES_PROGRAMS_H_
#define HLOFUZZ_GENERATORS_PASSES_PROGRAMS_H_

#include <string>
#include <vector>

#include "generators/policy.h"
#include "hlo/module.h"

namespace hlofuzz {

struct PassNeeds {
  // The names of features. Other words are ignored.
  std::vector<std::string> features;
  // Also control edges.
  bool takes_fusions = true;
};

Module GeneratePassInput(Sampler& sampler, const PassNeeds& needs);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_PASSES_PROGRAMS_H_
