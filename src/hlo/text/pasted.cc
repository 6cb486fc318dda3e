#include "hlo/text/pasted.h"

#include <algorithm>
#include <bit>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {
namespace {

constexpr size_t kNowhere = absl::string_view::npos;

bool IsBeyondAscii(char c) { return (c & 0x80) != 0; }

// Names the character that the text starts with, which may be invisible.
std::string DescribeCharacter(absl::string_view text) {
  const uint8_t first = text[0];
  const int length = std::countl_one(first);
  uint32_t code = first & (0x7f >> length);
  int read = 1;
  for (; read < length && read < text.size() && (text[read] & 0xc0) == 0x80;
       ++read) {
    code = code << 6 | (text[read] & 0x3f);
  }
  if (length < 2 || length > 4 || read < length)
    return absl::StrFormat("the byte 0x%02X", first);
  return absl::StrFormat("the character '%s' (U+%04X)", text.substr(0, length),
                         code);
}

// Of the string or comment at its start, or else 1. Single quotes are those of
// a mesh's axes.
size_t LengthToSkip(absl::string_view text) {
  if (text[0] == '"')
    return StringLength(text) > 0 ? StringLength(text) : text.size();
  if (text[0] != '\'') return std::max<size_t>(CommentLength(text), 1);
  const size_t end = text.find_first_of("'\n", 1);
  return end != kNowhere && text[end] == '\'' ? end + 1 : 1;
}

// Where `keyword`, a name and one of `followers` start, or kNowhere.
size_t FindHeading(absl::string_view line, absl::string_view keyword,
                   absl::string_view followers, bool may_end_line) {
  const size_t start = line.find(keyword);
  if (start == kNowhere) return kNowhere;
  Scanner scanner(line.substr(start + keyword.size()));
  const bool is_heading =
      !scanner.Name().empty() &&
      (scanner.AtEnd() ? may_end_line
                       : absl::StrContains(followers, scanner.Peek()));
  return is_heading ? start : kNowhere;
}

bool HasInstruction(absl::string_view line) {
  return absl::StrContains(line, " = ") &&
         (absl::StrContains(line, "ROOT ") ||
          absl::StrContains(line, " parameter(") ||
          absl::StrContains(line, " constant("));
}

}  // namespace

absl::Status CheckCharacters(absl::string_view text, absl::string_view source) {
  if (std::ranges::none_of(text, IsBeyondAscii)) return absl::OkStatus();
  for (size_t at = 0; at < text.size(); at += LengthToSkip(text.substr(at))) {
    if (!IsBeyondAscii(text[at])) continue;
    const absl::string_view before = text.substr(0, at);
    return Invalid(source, ":", 1 + std::ranges::count(before, '\n'), ":",
                   at - before.rfind('\n'), ": ",
                   DescribeCharacter(text.substr(at)),
                   " is not HLO; replace it with plain ASCII");
  }
  return absl::OkStatus();
}

absl::Status CheckHoldsNoModule(absl::string_view text,
                                absl::string_view source) {
  int number = 0;
  int heading = 0;
  absl::string_view prefix;
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    if (Scanner(line).AtEnd()) continue;
    if (heading > 0 && HasInstruction(line)) {
      return Invalid(
          source, ":", heading, ": a module starts here, ",
          prefix.empty() ? "inside other text"
                         : absl::StrCat("after '", OneLine(prefix, 40), "'"),
          "; save it alone, with nothing around it or before its lines");
    }
    const size_t start = std::min(FindHeading(line, "HloModule ", ",:", true),
                                  FindHeading(line, "ENTRY ", "{(", false));
    if (heading > 0 || start == kNowhere) continue;
    heading = number;
    prefix = absl::StripAsciiWhitespace(line.substr(0, start));
  }
  return absl::OkStatus();
}

}  // namespace hlofuzz
