// The dictionary of the mutators.

#ifndef HLOFUZZ_GENERATORS_MUTATION_VOCABULARY_H_
#define HLOFUZZ_GENERATORS_MUTATION_VOCABULARY_H_

#include <cstdint>
#include <vector>

#include "absl/strings/string_view.h"
#include "generators/tape.h"

namespace hlofuzz {

using Words = std::vector<absl::string_view>;

const Words& OpcodeWords();
const Words& ShapeWords();
// Each is "key=value".
const Words& AttributeWords();
// Element types, keywords, enumerators and punctuation.
const Words& OtherWords();

// Mostly small or near `present`, and now and then at the end of a range.
int64_t DrawNumber(int64_t present, Tape& tape);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_MUTATION_VOCABULARY_H_
