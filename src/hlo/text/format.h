// HLO text, as XLA prints and parses it.

#ifndef HLOFUZZ_HLO_TEXT_FORMAT_H_
#define HLOFUZZ_HLO_TEXT_FORMAT_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/module.h"

namespace hlofuzz {

// Reads the modules of a text, which "// -----" lines or their own "HloModule"
// lines separate. Each is well formed. Errors start with "source:line:column".
//
// As in XLA, nested operands become instructions of their own, shorthand such
// as "custom-call-start" becomes "async-start" with a wrapped computation, and
// names that several computations use get a suffix.
absl::StatusOr<std::vector<Module>> ReadTextModules(absl::string_view text,
                                                    absl::string_view source);

// As above, for a text that must hold exactly one module.
absl::StatusOr<Module> ReadText(absl::string_view text,
                                absl::string_view source = "<text>");

// Prints a well-formed module, one instruction to a line.
std::string WriteText(const Module& module);
// The same without elided constants, each of which XLA's parser would allocate
// and copy element by element.
std::string WriteLoadableText(const Module& module);

// One instruction's line, without indent or "ROOT".
std::string WriteInstruction(const Module& module, InstructionId id);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_TEXT_FORMAT_H_
