#include "hlo/text/spans.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {
namespace {

bool Opens(char c) { return c == '(' || c == '[' || c == '{'; }
bool Closes(char c) { return c == ')' || c == ']' || c == '}'; }

size_t OffsetOf(absl::string_view span, absl::string_view text) {
  return span.data() - text.data();
}

// The character after a span, or 0.
char After(absl::string_view span, absl::string_view text) {
  const size_t end = OffsetOf(span, text) + span.size();
  return end < text.size() ? text[end] : '\0';
}

// Where a value that starts here ends: at a closing bracket or one of
// `stops` outside its own brackets, or with its line.
size_t EndOfValue(absl::string_view text, size_t end, absl::string_view stops) {
  for (int depth = 0; end < text.size() && text[end] != '\n'; ++end) {
    depth += Opens(text[end]) - Closes(text[end]);
    if (depth < 0 || (depth == 0 && stops.find(text[end]) != stops.npos)) break;
  }
  return end;
}

}  // namespace

Spans LineSpans(absl::string_view text) {
  Spans lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size()) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

Spans TokenSpans(absl::string_view text) {
  Spans tokens;
  for (size_t start = 0, end = 1; start < text.size(); start = end++) {
    if (absl::ascii_isspace(text[start])) continue;
    while (IsWordCharacter(text[start]) && end < text.size() &&
           IsWordCharacter(text[end])) {
      ++end;
    }
    tokens.push_back(text.substr(start, end - start));
  }
  return tokens;
}

Spans NumberSpans(absl::string_view text) {
  constexpr char kDigits[] = "0123456789";
  Spans numbers;
  for (size_t end = 0; end < text.size();) {
    size_t start = text.find_first_of(kDigits, end);
    if (start == text.npos) break;
    end = std::min(text.find_first_not_of(kDigits, start), text.size());
    // Not the width of an element type, or the end of a name.
    if (start > 0 && text[start - 1] != 'x' &&
        (absl::ascii_isalpha(text[start - 1]) || text[start - 1] == '.')) {
      continue;
    }
    if (start > 0 && text[start - 1] == '-') --start;
    numbers.push_back(text.substr(start, end - start));
  }
  return numbers;
}

Spans GroupSpans(absl::string_view text) {
  Spans groups;
  std::vector<size_t> open;
  for (size_t i = 0; i < text.size(); ++i) {
    if (Opens(text[i])) open.push_back(i);
    if (!Closes(text[i]) || open.empty()) continue;
    groups.push_back(text.substr(open.back(), i + 1 - open.back()));
    open.pop_back();
  }
  std::ranges::reverse(groups);
  return groups;
}

Spans AttributeSpans(absl::string_view text) {
  Spans attributes;
  const Spans tokens = TokenSpans(text);
  for (size_t i = 1; i < tokens.size(); ++i) {
    if (tokens[i - 1] != "," || After(tokens[i], text) != '=') continue;
    const size_t start = OffsetOf(tokens[i - 1], text);
    attributes.push_back(
        text.substr(start, EndOfValue(text, start + 1, ",") - start));
  }
  return attributes;
}

Spans ArrayShapeSpans(absl::string_view text) {
  Spans shapes;
  for (absl::string_view token : TokenSpans(text)) {
    if (!absl::ascii_isalpha(token[0]) || After(token, text) != '[') continue;
    const size_t start = OffsetOf(token, text);
    shapes.push_back(text.substr(start, EndOfValue(text, start, ", ") - start));
  }
  return shapes;
}

Spans OpcodeSpans(absl::string_view text) {
  Spans words = TokenSpans(text);
  std::erase_if(words, [&](absl::string_view word) {
    const size_t start = OffsetOf(word, text);
    return !absl::ascii_islower(word[0]) || After(word, text) != '(' ||
           start == 0 || text[start - 1] != ' ';
  });
  return words;
}

std::string WithReplaced(absl::string_view text, absl::string_view span,
                         absl::string_view replacement) {
  const size_t start = OffsetOf(span, text);
  return absl::StrCat(text.substr(0, start), replacement,
                      text.substr(start + span.size()));
}

}  // namespace hlofuzz
