// The families of operations that make particular passes fire.

#ifndef HLOFUZZ_GENERATORS_PASSES_FAMILIES_H_
#define HLOFUZZ_GENERATORS_PASSES_FAMILIES_H_

#include "generators/programs/scope.h"

namespace hlofuzz {

// algebra.cc
Result AddMixedContraction(Scope& scope, const Value& x);
Result AddHalfContraction(Scope& scope, const Value& x);
Result AddTransposedContraction(Scope& scope, const Value& x);
Result AddDotOfOneBatch(Scope& scope, const Value& x);
Result AddFactorization(Scope& scope, const Value& x);
Result AddTriangularSystem(Scope& scope, const Value& x);
// dynamic_operations.cc
Result AddDynamicOperations(Scope& scope, const Value& x);
// floats.cc
Result AddTotalOrder(Scope& scope, const Value& x);
Result AddLogistic(Scope& scope, const Value& x);
Result AddLowPrecision(Scope& scope, const Value& x);
Result AddConversionChain(Scope& scope, const Value& x);
Result AddStochasticConversion(Scope& scope, const Value& x);
Result AddBatchNorm(Scope& scope, const Value& x);
// lines.cc
Result AddLongScan(Scope& scope, const Value& x);
Result AddLongReduction(Scope& scope, const Value& x);
Result AddNarrowIndexing(Scope& scope, const Value& x);
Result AddSortedPrefix(Scope& scope, const Value& x);
Result AddSlicedOperands(Scope& scope, const Value& x);
// structure.cc
Result AddAnnotation(Scope& scope, const Value& x);
Result AddVectorIndexing(Scope& scope, const Value& x);
Result AddTransposingBroadcast(Scope& scope, const Value& x);
Result AddBranchInMap(Scope& scope, const Value& x);
Result AddSharedCallee(Scope& scope, const Value& x);
Result AddCollective(Scope& scope, const Value& x);

// `x` in one of these types.
Value ConvertToAnyOf(Scope& scope, const Value& x,
                     std::initializer_list<const char*> types);
// `x`, if it is of a float type, and otherwise `x` converted to one.
Value AsFloats(Scope& scope, const Value& x);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_PASSES_FAMILIES_H_
