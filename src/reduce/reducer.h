#ifndef HLOFUZZ_REDUCE_REDUCER_H_
#define HLOFUZZ_REDUCE_REDUCER_H_

#include "absl/functional/function_ref.h"
#include "hlo/step.h"
#include "reduce/shrinks.h"

namespace hlofuzz {

// Shrinks any well-formed case for as long as `still_fails`. The result is the
// last case that it accepted, or else the one given. `must_stop` is asked
// before each attempt.
Case Reduce(Case test_case, absl::Span<const Shrink> shrinks,
            absl::FunctionRef<bool(const Case&)> still_fails,
            absl::FunctionRef<bool()> must_stop);

// The same case with short names such as p, a, b and x. It must be small.
Case WithShortNames(const Case& test_case);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REDUCE_REDUCER_H_
