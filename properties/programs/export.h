// The parts of exported tests that run a program.

#ifndef HLOFUZZ_PROPERTIES_PROGRAMS_EXPORT_H_
#define HLOFUZZ_PROPERTIES_PROGRAMS_EXPORT_H_

#include "properties/test_body.h"

namespace hlofuzz {

// Writes the lines that run `module` on the case's arguments with HloEvaluator,
// and hold its result against the reference's. They leave `arguments`, the
// function `Observe`, and the effects in `seen`.
absl::Status WriteValueCheck(TestBody& test);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PROGRAMS_EXPORT_H_
