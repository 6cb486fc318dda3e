// Rough pieces of any text that is meant as HLO, for code that edits text
// which no reader would accept. Each piece is a view into the text.

#ifndef HLOFUZZ_HLO_TEXT_SPANS_H_
#define HLOFUZZ_HLO_TEXT_SPANS_H_

#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace hlofuzz {

using Spans = std::vector<absl::string_view>;

// With their line ends.
Spans LineSpans(absl::string_view text);
// Words, numbers, and every other character but a blank by itself.
Spans TokenSpans(absl::string_view text);
// Each run of digits, with its minus sign.
Spans NumberSpans(absl::string_view text);
// From each bracket to its partner, outer ones first.
Spans GroupSpans(absl::string_view text);
// Each ", key=value", up to the next comma outside brackets or the line's end.
Spans AttributeSpans(absl::string_view text);
// Such as "f32[2]{0}", also inside tuples.
Spans ArrayShapeSpans(absl::string_view text);
// Each word after a blank that a parenthesis follows at once.
Spans OpcodeSpans(absl::string_view text);

// `span` is a part of `text`.
std::string WithReplaced(absl::string_view text, absl::string_view span,
                         absl::string_view replacement);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_TEXT_SPANS_H_
