#ifndef HLOFUZZ_PROPERTIES_COMPILE_BATCH_H_
#define HLOFUZZ_PROPERTIES_COMPILE_BATCH_H_

#include <vector>

#include "hlo/step.h"

namespace hlofuzz {

// Each program of a batch alone, with the same arguments and steps. None if the
// case is no batch.
std::vector<Case> ProgramsOfBatch(const Case& batch);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_COMPILE_BATCH_H_
