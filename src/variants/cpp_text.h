// Just enough of C++ to find things in source that clang-format has laid out.

#ifndef HLOFUZZ_VARIANTS_CPP_TEXT_H_
#define HLOFUZZ_VARIANTS_CPP_TEXT_H_

#include <string>

#include "absl/strings/string_view.h"

namespace hlofuzz {

// The same text, with blanks for all but the code of function bodies that can
// change a result: so for comments, the insides of literals, logging, and the
// messages of checks.
std::string WorkingCode(absl::string_view source);

// The first of `stops` from `start` on that is in no bracket opened since, or
// the bracket that closes an earlier one; otherwise the text's size.
size_t FindOutsideBrackets(absl::string_view code, size_t start,
                           absl::string_view stops);

// Counting from 1.
int LineAt(absl::string_view text, size_t offset);

}  // namespace hlofuzz

#endif  // HLOFUZZ_VARIANTS_CPP_TEXT_H_
