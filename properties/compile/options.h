// What a case asks of the compiler.

#ifndef HLOFUZZ_PROPERTIES_COMPILE_OPTIONS_H_
#define HLOFUZZ_PROPERTIES_COMPILE_OPTIONS_H_

#include "properties/programs/arguments.h"
#include "subject/compiler.h"

namespace hlofuzz {

// A step that no longer fits its array, as after a shrink, has no effect.
absl::StatusOr<CompileOptions> OptionsOf(const Case& test_case);

// It is prime, so that no row or vector starts where another does.
inline constexpr int64_t kPeriodOfArguments = 61;
absl::StatusOr<ArgumentSets> CompiledArgumentsOf(const Case& test_case);

// A Skip for a module that only the compiler itself makes, or that needs more
// than its arguments and one device or, if `is_sharded`, a mesh.
absl::Status CheckIsFrontEndProgram(const Module& module, bool is_sharded);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_COMPILE_OPTIONS_H_
