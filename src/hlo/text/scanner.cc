#include "hlo/text/scanner.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace hlofuzz {
namespace {

bool IsBlank(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }
bool IsCloser(char c) { return c == ')' || c == ']' || c == '}'; }

char CloserOf(char c) {
  return c == '(' ? ')' : c == '[' ? ']' : c == '{' ? '}' : '\0';
}

}  // namespace

size_t CommentLength(absl::string_view text) {
  if (absl::StartsWith(text, "//")) {
    return std::min(text.find_first_of("\r\n"), text.size());
  }
  if (!absl::StartsWith(text, "/*")) return 0;
  const size_t end = text.find("*/", 2);
  return end == absl::string_view::npos ? text.size() : end + 2;
}

size_t StringLength(absl::string_view text) {
  for (size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '"') return at + 1;
    if (text[at] == '\\') ++at;
  }
  return 0;
}

bool IsWordCharacter(char c) {
  return absl::ascii_isalnum(c) || c == '_' || c == '.' || c == '-';
}

bool Scanner::SkipComment() {
  const size_t length = CommentLength(text_.substr(position_));
  position_ += length;
  return length > 0;
}

bool Scanner::SkipString() {
  const size_t length = StringLength(text_.substr(position_));
  position_ += length;
  return length > 0;
}

bool Scanner::SkipGroup() {
  std::string closers;
  do {
    if (position_ == text_.size()) return false;
    const char c = text_[position_];
    if (c == '"') {
      if (!SkipString()) return false;
      continue;
    }
    if (c == '/' && SkipComment()) continue;
    if (const char closer = CloserOf(c)) {
      closers.push_back(closer);
    } else if (IsCloser(c)) {
      if (c != closers.back()) return false;
      closers.pop_back();
    }
    ++position_;
  } while (!closers.empty());
  return true;
}

void Scanner::SkipBlanks() {
  do {
    while (IsBlank(At(position_))) ++position_;
  } while (At(position_) == '/' && SkipComment());
}

bool Scanner::AtEnd() {
  SkipBlanks();
  return position_ == text_.size();
}

char Scanner::Peek() {
  SkipBlanks();
  return At(position_);
}

bool Scanner::LineContinues() {
  const size_t start = position_;
  const bool continues =
      !AtEnd() && Since(start).find_first_of("\r\n") == absl::string_view::npos;
  position_ = start;
  return continues;
}

bool Scanner::Eat(char symbol) {
  if (Peek() != symbol) return false;
  ++position_;
  return true;
}

bool Scanner::Eat(absl::string_view symbols) {
  SkipBlanks();
  if (!absl::StartsWith(text_.substr(position_), symbols)) return false;
  position_ += symbols.size();
  return true;
}

bool Scanner::EatWord(absl::string_view word) {
  if (!Eat(word)) return false;
  if (!IsWordCharacter(At(position_))) return true;
  position_ -= word.size();
  return false;
}

absl::string_view Scanner::Word() {
  const char first = Peek();
  if (!absl::ascii_isalpha(first) && first != '_') return {};
  const size_t start = position_;
  while (IsWordCharacter(At(position_))) ++position_;
  return Since(start);
}

absl::string_view Scanner::Name() {
  const bool marked = Eat('%');
  const size_t start = position_;
  const absl::string_view word = Word();
  if (word.empty()) position_ = start - marked;
  return word;
}

std::optional<int64_t> Scanner::Integer() {
  SkipBlanks();
  const size_t start = position_;
  if (At(position_) == '-') ++position_;
  while (absl::ascii_isdigit(At(position_))) ++position_;
  int64_t value = 0;
  if (absl::SimpleAtoi(Since(start), &value)) return value;
  position_ = start;
  return std::nullopt;
}

std::optional<std::string> Scanner::QuotedString() {
  if (Peek() != '"') return std::nullopt;
  const size_t length = StringLength(text_.substr(position_));
  std::string content;
  if (length == 0 ||
      !absl::CUnescape(text_.substr(position_ + 1, length - 2), &content)) {
    return std::nullopt;
  }
  position_ += length;
  return content;
}

std::optional<std::vector<int64_t>> Scanner::IntegerList(char open,
                                                         char close) {
  const size_t start = position_;
  std::vector<int64_t> values;
  if (Eat(open)) {
    while (const std::optional<int64_t> value = Integer()) {
      values.push_back(*value);
      if (!Eat(',')) break;
    }
    if (Eat(close)) return values;
  }
  position_ = start;
  return std::nullopt;
}

absl::string_view Scanner::Group() {
  if (!CloserOf(Peek())) return {};
  const size_t start = position_;
  if (!SkipGroup()) position_ = start;
  return Since(start);
}

absl::string_view Scanner::Value() {
  SkipBlanks();
  const size_t start = position_;
  for (char c = At(position_); c && !IsBlank(c) && c != ',' && !IsCloser(c);
       c = At(position_)) {
    if (c == '/' && CommentLength(text_.substr(position_)) > 0) break;
    if (c != '"' && !CloserOf(c)) {
      ++position_;
    } else if (!(c == '"' ? SkipString() : SkipGroup())) {
      position_ = start;
      break;
    }
  }
  return Since(start);
}

std::string WithoutComments(absl::string_view text) {
  const auto is_special = [](char c) {
    return c == '/' || c == '\n' || c == '\r' || c == '\t';
  };
  if (std::none_of(text.begin(), text.end(), is_special)) {
    return std::string(text);
  }
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    size_t length = CommentLength(text);
    if (length > 0 || IsBlank(text.front())) {
      if (!result.empty() && result.back() != ' ') result.push_back(' ');
    } else {
      length = text.front() == '"' ? StringLength(text) : 1;
      absl::StrAppend(&result, text.substr(0, length));
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return result;
}

std::string Quoted(absl::string_view text) {
  return absl::StrCat("\"", absl::CEscape(text), "\"");
}

bool VisitFields(absl::string_view braced,
                 absl::FunctionRef<void(Field)> visit) {
  Scanner scanner(braced);
  if (!scanner.Eat('{')) return false;
  while (!scanner.Eat('}')) {
    const absl::string_view key = scanner.Word();
    if (key.empty() || !scanner.Eat('=')) return false;
    const absl::string_view value = scanner.Value();
    if (value.empty()) return false;
    visit({key, value});
    scanner.Eat(',');
  }
  return scanner.AtEnd();
}

std::optional<std::vector<Field>> SplitFields(absl::string_view braced) {
  std::vector<Field> fields;
  if (!VisitFields(braced, [&](Field field) { fields.push_back(field); }))
    return std::nullopt;
  return fields;
}

}  // namespace hlofuzz
