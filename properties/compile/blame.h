// From a failure of the whole compiler to its stage.

#ifndef HLOFUZZ_PROPERTIES_COMPILE_BLAME_H_
#define HLOFUZZ_PROPERTIES_COMPILE_BLAME_H_

#include "absl/functional/function_ref.h"
#include "properties/outcome.h"
#include "reference/values/interpreter.h"
#include "subject/compiler.h"

namespace hlofuzz {

// `where` is such as "in" or "after".
void SetStage(std::string stage, const std::string& where, Failure& failure);

// The results of the module in a snapshot.
using StageRunner = absl::FunctionRef<absl::StatusOr<values::Interpretation>(
    const Module& module, bool is_partitioned, const values::Budget& budget)>;

// The first stage whose module the reference gives other values, or else code
// generation.
absl::Status BlameValue(const Traced& compilation, const Module& module,
                        const values::Interpretation& expected,
                        StageRunner run_stage, Failure& failure);

// A Skip if the compiler only declines.
Outcome OutcomeOfCompileError(const absl::Status& error);

// The stage in which the compiler died or returned an error. A Skip if that was
// only its verifier, refusing the module as it came.
absl::Status BlameStop(const Traced& compilation, const Module& module,
                       absl::string_view error, Failure& failure);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_COMPILE_BLAME_H_
