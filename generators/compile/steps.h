#ifndef HLOFUZZ_GENERATORS_COMPILE_STEPS_H_
#define HLOFUZZ_GENERATORS_COMPILE_STEPS_H_

#include "generators/policy.h"
#include "hlo/step.h"

namespace hlofuzz {

namespace verb {

HLOFUZZ_VERB(kFlag, "flag", " W W");
HLOFUZZ_VERB(kLayout, "layout", " I W");
HLOFUZZ_VERB(kResultLayout, "result-layout", " W");
HLOFUZZ_VERB(kDonate, "donate", " I");
HLOFUZZ_VERB(kBatch, "batch");

}  // namespace verb

// Stands for a flag's empty value.
inline constexpr char kEmptyFlag[] = "empty";

bool IsVariedFlag(absl::string_view name);

// Layouts, donation, and the flags that promise to keep values.
void AddCompileSteps(Case& test_case, Sampler& sampler);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_COMPILE_STEPS_H_
