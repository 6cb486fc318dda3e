// Users' text, made safe for a format. Bytes that aren't UTF-8, and control
// characters other than tabs and line ends, become U+FFFD.

#ifndef HLOFUZZ_REPORT_MARKUP_H_
#define HLOFUZZ_REPORT_MARKUP_H_

#include <string>

#include "absl/strings/string_view.h"

namespace hlofuzz {

// For HTML and XML, between tags or in a quoted attribute.
std::string AsMarkup(absl::string_view text);

// A quoted label of Graphviz.
std::string AsDotLabel(absl::string_view text);

// Markdown's code, in which nothing is a link, a tag or a mention: on one
// line, or as a block.
std::string AsCodeSpan(absl::string_view text);
std::string AsCodeBlock(absl::string_view text);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_MARKUP_H_
