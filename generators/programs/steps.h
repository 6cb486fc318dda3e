#ifndef HLOFUZZ_GENERATORS_PROGRAMS_STEPS_H_
#define HLOFUZZ_GENERATORS_PROGRAMS_STEPS_H_

#include "hlo/step.h"

namespace hlofuzz::verb {

HLOFUZZ_VERB(kDrawArguments, "draw-arguments", " W W");
HLOFUZZ_VERB(kMildArguments, "mild-arguments", " W");

}  // namespace hlofuzz::verb

#endif  // HLOFUZZ_GENERATORS_PROGRAMS_STEPS_H_
