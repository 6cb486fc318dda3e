// What judging a model needs to know about operations. A wrong answer here
// costs time or precision, since a fault is confirmed without any of it.

#ifndef HLOFUZZ_MODELS_OPERATIONS_H_
#define HLOFUZZ_MODELS_OPERATIONS_H_

#include <optional>

#include "hlo/array.h"
#include "hlo/module.h"

namespace hlofuzz::models {

// Nothing for a tuple, a token or a dynamic shape.
std::optional<ArrayShape> ArrayOf(const Instruction& instruction);
Dimensions ListIn(const Instruction& instruction, absl::string_view key);
int64_t NumberIn(const Instruction& instruction, absl::string_view key,
                 int64_t otherwise = 0);

bool IsElementwise(const Module& module, const Instruction& instruction);
// It shows the elements of its one operand in another way.
bool IsView(const Instruction& instruction);
// A custom call that has nothing to do with sharding.
bool IsLibraryCall(const Instruction& instruction);

// How many products each element of a dot or a convolution sums, or else one.
int64_t LengthOfSum(const Module& module, const Instruction& instruction);
// About those that the reference takes for it, without its callees.
double StepsOf(const Module& module, const Instruction& instruction);
// Of the whole module. A loop counts as a short one.
double StepsOf(const Module& module);

}  // namespace hlofuzz::models

#endif  // HLOFUZZ_MODELS_OPERATIONS_H_
