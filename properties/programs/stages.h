// What a pass has printed, done or failed at.

#ifndef HLOFUZZ_PROPERTIES_PROGRAMS_STAGES_H_
#define HLOFUZZ_PROPERTIES_PROGRAMS_STAGES_H_

#include "properties/outcome.h"

namespace hlofuzz {

// Reads what XLA prints, where a negative zero is "-0".
absl::StatusOr<Module> ReadPrinted(absl::string_view text,
                                   absl::string_view source);

// Its site is the error's failed check, or else its first words.
Failure FailureOfError(const Rule& rule, const char* expected,
                       const absl::Status& error);

// The opcodes of the instructions that are gone or no longer do the same.
std::string RewrittenOpcodes(const Module& before, const Module& after);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PROGRAMS_STAGES_H_
