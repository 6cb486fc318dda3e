// The lines "// key: value" at the top of a file.

#ifndef HLOFUZZ_HLO_TEXT_COMMENT_HEADER_H_
#define HLOFUZZ_HLO_TEXT_COMMENT_HEADER_H_

#include <vector>

#include "absl/strings/string_view.h"

namespace hlofuzz {

struct HeaderLine {
  int number;
  absl::string_view key;
  absl::string_view value;
};

struct CommentHeader {
  std::vector<HeaderLine> lines;
  // What follows them.
  absl::string_view body;
  int body_line = 0;
};

CommentHeader ReadCommentHeader(absl::string_view text);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_TEXT_COMMENT_HEADER_H_
