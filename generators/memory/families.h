// The families of operations that make memory planning hard. Each works on
// arrays of one shape, so that any two could share their memory.

#ifndef HLOFUZZ_GENERATORS_MEMORY_FAMILIES_H_
#define HLOFUZZ_GENERATORS_MEMORY_FAMILIES_H_

#include "generators/programs/scope.h"

namespace hlofuzz {

// control_flow.cc
Result AddRotatingLoop(Scope& scope, const Value& x);
Result AddPassingBranch(Scope& scope, const Value& x);
Result AddPassingCall(Scope& scope, const Value& x);
// in_place.cc
Result AddUpdateInPlace(Scope& scope, const Value& x);
Result AddAliasingCall(Scope& scope, const Value& x);
Result AddAlias(Scope& scope, const Value& x);
// fusions.cc
Result AddSharingFusion(Scope& scope, const Value& x);

// async.cc
Result AddAsyncPair(Scope& scope, const Value& x);

// Any earlier value of the shape, and only rarely a new one.
Value AnyOfShape(Scope& scope, const ArrayShape& shape);
// `x` and up to so many more of those, in any order and at times twice.
Values WithOthersOfShape(Scope& scope, const Value& x, int most);
// Writes a part of `source` into `target`.
Value UpdateFrom(Scope& scope, const Value& target, const Value& source);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_MEMORY_FAMILIES_H_
