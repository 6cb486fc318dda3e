#ifndef HLOFUZZ_GENERATORS_PARTITION_STEPS_H_
#define HLOFUZZ_GENERATORS_PARTITION_STEPS_H_

#include "hlo/step.h"

namespace hlofuzz::verb {

HLOFUZZ_VERB(kUseShardy, "shardy", " W");

}  // namespace hlofuzz::verb

#endif  // HLOFUZZ_GENERATORS_PARTITION_STEPS_H_
