// The triggers of defects in saving, loading and importing. See triggers.h.

#ifndef HLOFUZZ_TRIAGE_LOADING_TRIGGERS_H_
#define HLOFUZZ_TRIAGE_LOADING_TRIGGERS_H_

#include "triage/triggers.h"

namespace hlofuzz {

std::optional<Case> WithNumberedNames(const Case& original);
std::optional<Case> WithIdsOfTheirOwn(const Case& original);

std::optional<Case> WithoutNegativeZeros(const Case& original);
std::optional<Case> WithoutEscapesInFrontendAttributes(const Case& original);
// Those of five digits or more, in a text.
std::optional<Case> WithoutHugeNumbers(const Case& original);
// Of a proto, whose schedule may have sequences for computations that are gone.
std::optional<Case> WithoutEmptySchedule(const Case& original);

// Each instruction with one of these opcodes becomes one that keeps only its
// name and shape.
std::optional<Case> WithoutOpcodes(const Case& original, const Names& opcodes);
// Misspells them in a text, so that a reader stops there.
std::optional<Case> WithoutWords(const Case& original, const Names& words);
// Attributes of a module or a text, or fields of a proto at any depth.
std::optional<Case> WithoutAttributes(const Case& original, const Names& keys);
// The lines of a text that have one of these in them.
std::optional<Case> WithoutLines(const Case& original, const Names& pieces);

}  // namespace hlofuzz

#endif  // HLOFUZZ_TRIAGE_LOADING_TRIGGERS_H_
