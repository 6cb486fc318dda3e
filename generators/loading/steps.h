#ifndef HLOFUZZ_GENERATORS_LOADING_STEPS_H_
#define HLOFUZZ_GENERATORS_LOADING_STEPS_H_

#include "hlo/step.h"

namespace hlofuzz::verb {

HLOFUZZ_VERB(kRenumber, "renumber", " W");
HLOFUZZ_VERB(kNumberNames, "number-names");
HLOFUZZ_VERB(kBreakText, "break-text", " I: W");

}  // namespace hlofuzz::verb

#endif  // HLOFUZZ_GENERATORS_LOADING_STEPS_H_
