#ifndef HLOFUZZ_GENERATORS_REMAPPING_STEPS_H_
#define HLOFUZZ_GENERATORS_REMAPPING_STEPS_H_

#include "hlo/step.h"

namespace hlofuzz::verb {

HLOFUZZ_VERB(kUseBuilder, "use-builder");
HLOFUZZ_VERB(kImport, "import", " W");

}  // namespace hlofuzz::verb

#endif  // HLOFUZZ_GENERATORS_REMAPPING_STEPS_H_
