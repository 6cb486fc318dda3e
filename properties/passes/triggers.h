// The triggers of defects in passes. Each keeps the meaning of the program, and
// only takes a pattern out of the pass's sight.

#ifndef HLOFUZZ_PROPERTIES_PASSES_TRIGGERS_H_
#define HLOFUZZ_PROPERTIES_PASSES_TRIGGERS_H_

#include "absl/status/status.h"
#include "properties/patterns.h"
#include "properties/triggers.h"

namespace hlofuzz {

// Puts each instruction that matches into a fusion of its own. `words` are its
// opcodes, and then conditions: see docs/formats.md.
std::optional<Case> WithOperationsHidden(const Case& original,
                                         const Names& words);

// No fusion can then come to have one operand twice.
std::optional<Case> WithDistinctFusionOperands(const Case& original);
// Nor an operand with a side effect.
std::optional<Case> WithoutEffectsAtFusions(const Case& original);

// Turns the test of a loop with one of these directions around, unless the loop
// counts in steps of one.
std::optional<Case> WithLoopTestsMirrored(const Case& original,
                                          const Names& directions);

// If a match of the pattern has a dynamic size, every size becomes its bound,
// and the matches go.
std::optional<Case> WithStaticSizes(const Case& original, const Names& words);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PASSES_TRIGGERS_H_
