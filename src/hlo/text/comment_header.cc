#include "hlo/text/comment_header.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/text.h"

namespace hlofuzz {

CommentHeader ReadCommentHeader(absl::string_view text) {
  CommentHeader header;
  const char line_end = absl::StrContains(text, '\n') ? '\n' : '\r';
  for (const absl::string_view whole_line :
       absl::StrSplit(WithoutByteOrderMark(text), line_end)) {
    ++header.body_line;
    absl::string_view line = absl::StripAsciiWhitespace(whole_line);
    if (line.empty()) continue;
    if (!absl::ConsumePrefix(&line, "//")) {
      header.body = text.substr(whole_line.data() - text.data());
      break;
    }
    const size_t colon = line.find(':');
    if (colon == absl::string_view::npos) continue;
    header.lines.push_back(
        {header.body_line, absl::StripAsciiWhitespace(line.substr(0, colon)),
         absl::StripAsciiWhitespace(line.substr(colon + 1))});
  }
  return header;
}

}  // namespace hlofuzz
