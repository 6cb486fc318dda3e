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

// In newer XLA, the async-updates of an operation may bring more operands, and
// the shape of its result may be left open until it is done.
std::vector<InstructionId> StartsThatBindLate(const Module& module);

// Whether this async-start leaves something open, or this later step binds it.
bool BindsLate(const Module& module, const Instruction& step);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_ASYNC_H_
