#ifndef HLOFUZZ_GENERATORS_PASSES_STEPS_H_
#define HLOFUZZ_GENERATORS_PASSES_STEPS_H_

#include "generators/programs/steps.h"

namespace hlofuzz::verb {

HLOFUZZ_VERB(kPass, "pass", " W");
HLOFUZZ_VERB(kOptions, "options", " W W");
// Internal: fail here, and give the next pass and its input as the narrowed
// case.
HLOFUZZ_VERB(kStop, "stop");

}  // namespace hlofuzz::verb

#endif  // HLOFUZZ_GENERATORS_PASSES_STEPS_H_
