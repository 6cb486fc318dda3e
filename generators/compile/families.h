// The families of operations that only programs for a whole compiler have.

#ifndef HLOFUZZ_GENERATORS_COMPILE_FAMILIES_H_
#define HLOFUZZ_GENERATORS_COMPILE_FAMILIES_H_

#include "generators/programs/scope.h"

namespace hlofuzz {

// networks.cc
Result AddLayer(Scope& scope, const Value& x);
Result AddImageConvolution(Scope& scope, const Value& x);
Result AddNormalization(Scope& scope, const Value& x);
Result AddPooling(Scope& scope, const Value& x);
// updates.cc
Result AddScan(Scope& scope, const Value& x);
Result AddSelfUpdate(Scope& scope, const Value& x);
Result AddRowScatter(Scope& scope, const Value& x);
Result AddOptimizationBarrier(Scope& scope, const Value& x);
// callbacks.cc
Result AddKeyedSort(Scope& scope, const Value& x);
Result AddComputedReducer(Scope& scope, const Value& x);
// dynamic_sizes.cc
Result AddDynamicSize(Scope& scope, const Value& x);
// expansions.cc
Result AddSolve(Scope& scope, const Value& x);
Result AddSpecialFunction(Scope& scope, const Value& x);
Result AddRandomBits(Scope& scope, const Value& x);

// Small entries around a heavy diagonal, so that bounds stay narrow.
Value DrawMatrices(Scope& scope, const ArrayShape& shape);

// All the families above.
absl::Span<const Family> CompilerFamilies();

// From 0 to `rank` - 1, without `left_out`.
Dimensions DimensionsBut(int rank, int left_out);
// `x` with the result of so many operations on it, in its own shape again.
Value Transformed(Scope& scope, const Value& x, int operations);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_COMPILE_FAMILIES_H_
