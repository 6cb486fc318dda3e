// The triggers of defects in saving and loading. See triggers.h.

#ifndef HLOFUZZ_PROPERTIES_LOADING_TRIGGERS_H_
#define HLOFUZZ_PROPERTIES_LOADING_TRIGGERS_H_

#include "properties/triggers.h"

namespace hlofuzz {

std::optional<Case> WithoutNegativeZeros(const Case& original);
std::optional<Case> WithoutEscapesInFrontendAttributes(const Case& original);
// Those of five digits or more, in a text.
std::optional<Case> WithoutHugeNumbers(const Case& original);

// Each instruction with one of these opcodes becomes one that keeps only its
// name and shape.
std::optional<Case> WithoutOpcodes(const Case& original, const Names& opcodes);
// Misspells them in a text, so that a reader stops there.
std::optional<Case> WithoutWords(const Case& original, const Names& words);
// Attributes of a module or a text, or fields of a proto at any depth.
std::optional<Case> WithoutAttributes(const Case& original, const Names& keys);
// The lines of a text that have one of these in them.
std::optional<Case> WithoutLines(const Case& original, const Names& pieces);

// For Trigger::suggest, in a document.
std::vector<Names> SuggestOpcodes(const Case& example);
std::vector<Names> SuggestAttributes(const Case& example);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_LOADING_TRIGGERS_H_
