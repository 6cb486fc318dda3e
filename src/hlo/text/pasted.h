// HLO text that has come through a web page, a log or a source file.

#ifndef HLOFUZZ_HLO_TEXT_PASTED_H_
#define HLOFUZZ_HLO_TEXT_PASTED_H_

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace hlofuzz {

// Refuses the first character outside strings and comments that isn't ASCII. In
// an attribute, a curly quote would otherwise pass for a newer syntax.
absl::Status CheckCharacters(absl::string_view text, absl::string_view source);

// For a text that doesn't start as HLO. Refuses it if a module starts later.
absl::Status CheckHoldsNoModule(absl::string_view text,
                                absl::string_view source);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_TEXT_PASTED_H_
