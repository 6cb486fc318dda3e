// A cursor over HLO text. Every method skips blanks and comments first.

#ifndef HLOFUZZ_HLO_TEXT_SCANNER_H_
#define HLOFUZZ_HLO_TEXT_SCANNER_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"

namespace hlofuzz {

class Scanner {
 public:
  explicit Scanner(absl::string_view text) : text_(text) {}

  size_t position() const { return position_; }
  void Rewind(size_t position) { position_ = position; }
  absl::string_view Since(size_t start) const {
    return text_.substr(start, position_ - start);
  }

  bool AtEnd();
  // The next character, or 0 at the end.
  char Peek();
  // The character after the last token with nothing skipped, or 0.
  char PeekAdjacent() const { return At(position_); }
  // Whether another token follows on this line.
  bool LineContinues();

  bool Eat(char symbol);
  bool Eat(absl::string_view symbols);
  // Takes a whole word only: "ROOT" is not the start of "ROOT.1".
  bool EatWord(absl::string_view word);

  // These take nothing and return an empty result if the text doesn't match.
  absl::string_view Word();
  absl::string_view Name();  // A word with an optional "%", which is dropped.
  std::optional<int64_t> Integer();
  std::optional<std::string> QuotedString();
  // `open` 1, 2, 3 `close`.
  std::optional<std::vector<int64_t>> IntegerList(char open = '{',
                                                  char close = '}');
  // From an opening bracket to its partner, inclusive.
  absl::string_view Group();
  // Up to a blank, comma or closing bracket that is outside strings and groups.
  absl::string_view Value();

 private:
  char At(size_t position) const {
    return position < text_.size() ? text_[position] : '\0';
  }
  void SkipBlanks();
  bool SkipComment();
  bool SkipString();
  bool SkipGroup();

  absl::string_view text_;
  size_t position_ = 0;
};

bool IsWordCharacter(char c);

// The length of the comment that `text` starts with, or 0.
size_t CommentLength(absl::string_view text);
// The length of the string that `text` starts with, or 0 if it never ends.
size_t StringLength(absl::string_view text);

// Drops comments and joins lines, leaving strings as they are.
std::string WithoutComments(absl::string_view text);

std::string Quoted(absl::string_view text);

struct Field {
  absl::string_view key;
  absl::string_view value;
};

// Splits "{a=1 b={2,3}}" or "{a=1, b=2}".
std::optional<std::vector<Field>> SplitFields(absl::string_view braced);
// The same without a list. If it returns false, it may have visited some.
bool VisitFields(absl::string_view braced,
                 absl::FunctionRef<void(Field)> visit);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_TEXT_SCANNER_H_
