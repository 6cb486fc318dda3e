#ifndef HLOFUZZ_PROPERTIES_PROGRAMS_PRECOMPUTE_H_
#define HLOFUZZ_PROPERTIES_PROGRAMS_PRECOMPUTE_H_

#include "reduce/shrinks.h"

namespace hlofuzz {

// Makes an instruction of the entry a parameter, whose argument is what the
// reference gives it. So a failure that needs those very values stays.
Shrink PrecomputingShrink();

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PROGRAMS_PRECOMPUTE_H_
