// The patterns by which a trigger names instructions: opcodes, and then
// conditions. See docs/formats.md.

#ifndef HLOFUZZ_PROPERTIES_PATTERNS_H_
#define HLOFUZZ_PROPERTIES_PATTERNS_H_

#include <set>

#include "properties/triggers.h"

namespace hlofuzz {

absl::Status CheckPattern(const Names& words);
std::set<InstructionId> FindMatches(const Module& module, const Names& words);

// What sets an instruction of a reduced module apart from those of other
// modules, as far as a pattern can say.
Names PatternOf(const Module& module, InstructionId id);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PATTERNS_H_
