// Tensors as text, and as the arrays that cases hold.

#ifndef HLOFUZZ_REFERENCE_VALUES_LITERAL_H_
#define HLOFUZZ_REFERENCE_VALUES_LITERAL_H_

#include "hlo/array.h"
#include "reference/values/tensor.h"

namespace hlofuzz::values {

// As in a constant.
Value ReadLiteral(absl::string_view text, const std::vector<Shape>& shapes);
Element ElementOf(const Type& type, const Number& number);
// A dynamic dimension of `declared` takes the array's size.
Tensor TensorOf(const Array& array, Shape declared);
// One within bounds is given as rounding to the nearest makes it.
Number NumberOf(const Type& type, const Element& element);

// That number as in a constant, or "?" if it is unspecified.
std::string WriteElement(const Type& type, const Element& element);
std::vector<std::string> WriteElements(const Tensor& tensor);

}  // namespace hlofuzz::values

#endif  // HLOFUZZ_REFERENCE_VALUES_LITERAL_H_
