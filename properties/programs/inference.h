// The sizes of a result, from those of its operands. It serves reduction alone,
// where a wrong guess only wastes a candidate.

#ifndef HLOFUZZ_PROPERTIES_PROGRAMS_INFERENCE_H_
#define HLOFUZZ_PROPERTIES_PROGRAMS_INFERENCE_H_

#include "absl/functional/function_ref.h"
#include "hlo/array.h"
#include "hlo/module.h"

namespace hlofuzz {

// The whole numbers in a text, apart from those in words such as "f32".
Dimensions NumbersIn(absl::string_view text);
// The text with `change(index, number)` in the place of each.
std::string WithNumbers(absl::string_view text,
                        absl::FunctionRef<int64_t(size_t, int64_t)> change);

// Gives each instruction the shape that its operands and attributes call for,
// where that can be told. Returns false if a size would be negative.
bool InferShapes(Module& module);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PROGRAMS_INFERENCE_H_
