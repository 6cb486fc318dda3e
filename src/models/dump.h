// Judges the compilation that a dump has recorded, which may have been for
// another release or device than any that is at hand.

#ifndef HLOFUZZ_MODELS_DUMP_H_
#define HLOFUZZ_MODELS_DUMP_H_

#include "models/program.h"
#include "properties/outcome.h"
#include "subject/compiler.h"

namespace hlofuzz::models {

// The failure of the first stage whose module the reference gives other values
// than the program. Only what the reference can run whole is looked at.
Verdict FindWrongStage(const Invocation& invocation,
                       absl::Span<const Snapshot> stages);

}  // namespace hlofuzz::models

#endif  // HLOFUZZ_MODELS_DUMP_H_
