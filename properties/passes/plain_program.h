#ifndef HLOFUZZ_PROPERTIES_PASSES_PLAIN_PROGRAM_H_
#define HLOFUZZ_PROPERTIES_PASSES_PLAIN_PROGRAM_H_

#include "subject/passes.h"

namespace hlofuzz {

// For a pass that is a command, on a subject that has no passes of its own. It
// only holds the module. Its signature is empty if a shape is left out.
std::unique_ptr<Program> AsPlainProgram(Module module);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PASSES_PLAIN_PROGRAM_H_
