#ifndef HLOFUZZ_HLO_ASYNC_H_
#define HLOFUZZ_HLO_ASYNC_H_

#include "absl/status/statusor.h"
#include "hlo/module.h"

namespace hlofuzz {

// XLA prints an async-start that wraps a "foo" as "foo-start", and likewise
// "foo-update" and "foo-done". Rewrites those to the instructions and wrapped
// computations that they stand for, and returns whether there were any.
absl::StatusOr<bool> ExpandAsyncShorthand(Module& module,
                                          absl::string_view source);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_ASYNC_H_
