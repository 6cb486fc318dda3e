// Where a program is cut into pieces.

#ifndef HLOFUZZ_MODELS_CUTS_H_
#define HLOFUZZ_MODELS_CUTS_H_

#include <vector>

#include "hlo/module.h"

namespace hlofuzz::models {

// For each instruction of a Program's module: whether it is an array of the
// entry that could be made a result, or a parameter.
std::vector<bool> FindCuttable(const Module& module);

// So many that each piece has tight bounds, and otherwise as few as may be.
// They lie where XLA's fusions end anyway. In order.
std::vector<InstructionId> ChooseCuts(const Module& module);

}  // namespace hlofuzz::models

#endif  // HLOFUZZ_MODELS_CUTS_H_
