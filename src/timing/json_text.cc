#include "timing/json_text.h"

#include "absl/strings/match.h"
#include "base/text.h"

namespace hlofuzz::timing {

absl::StatusOr<Json> ParseJson(absl::string_view text) {
  std::string strict;
  bool in_string = false;
  for (int depth = 0; !text.empty();) {
    const char next = text[0];
    size_t length = in_string && next == '\\' && text.size() > 1 ? 2 : 1;
    absl::string_view piece = text.substr(0, length);
    if (next == '"') in_string = !in_string;
    if (!in_string) {
      depth += (next == '[' || next == '{') - (next == ']' || next == '}');
      if (depth > kMaxJsonDepth)
        return Invalid("it nests over ", kMaxJsonDepth, " deep");
      for (absl::string_view word : {"NaN", "-NaN", "Infinity", "-Infinity"}) {
        if (!absl::StartsWith(text, word)) continue;
        piece = "null";
        length = word.size();
      }
    }
    absl::StrAppend(&strict, piece);
    text.remove_prefix(length);
  }
  try {
    return Json::parse(strict, nullptr, /*allow_exceptions=*/true,
                       /*ignore_comments=*/true);
  } catch (const Json::exception& error) {
    return CauseOf(error);
  }
}

absl::Status CauseOf(const Json::exception& error) {
  const absl::string_view message = error.what();
  return Invalid(OneLine(message.substr(message.find("] ") + 2)));
}

}  // namespace hlofuzz::timing
