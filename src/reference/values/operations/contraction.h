// What a dot and a convolution share.

#ifndef HLOFUZZ_REFERENCE_VALUES_OPERATIONS_CONTRACTION_H_
#define HLOFUZZ_REFERENCE_VALUES_OPERATIONS_CONTRACTION_H_

#include "reference/values/numbers/sum.h"
#include "reference/values/op.h"

namespace hlofuzz::values {

// So many products take the time of one step.
inline constexpr double kProductsPerStep = 8;

// The elements below these sizes, with the dimensions in this order.
std::vector<Sum::Factor> FactorsOf(const Op& op, const Tensor& tensor,
                                   const Index& sizes, const Index& order);

// For Sum. Every back end sums products of bf16 in f32, so that only each
// product and each device's share may be rounded to bf16.
double MostRoundings(const Op& op, const Type& sum);

void RequireNumbersOfOneKind(const Op& op);

}  // namespace hlofuzz::values

#endif  // HLOFUZZ_REFERENCE_VALUES_OPERATIONS_CONTRACTION_H_
