// Replaces a piece of text by one of its own kind, from the dictionary, the
// same text or the donor.

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "generators/mutation/mutators.h"
#include "generators/mutation/vocabulary.h"
#include "hlo/text/spans.h"

namespace hlofuzz {
namespace {

class TextMutator {
 public:
  TextMutator(absl::string_view text, absl::string_view donor, Tape& tape)
      : text_(text), donor_(donor), tape_(tape) {}

  std::string Mutate() {
    switch (tape_.Draw(14)) {
      case 0:
      case 1:
        return ChangeNumber();
      case 2:
        return Replace(PickOf(OpcodeSpans), tape_.Pick(OpcodeWords()));
      case 3:
        return Replace(PickOf(ArrayShapeSpans), tape_.Pick(ShapeWords()));
      case 4:
        return Replace(PickOf(TokenSpans), tape_.Pick(OtherWords()));
      case 5:
      case 6:
        return AddAttribute();
      case 7:
        return ChangeList();
      case 8:
        return Shuffle(AttributeSpans);
      case 9:
        return Shuffle(GroupSpans);
      case 10:
        return Shuffle(ArrayShapeSpans);
      case 11:
        return Shuffle(TokenSpans);
      default:
        return Shuffle(LineSpans);
    }
  }

 private:
  using Finder = Spans (*)(absl::string_view);

  // The empty end of the text if it has none.
  absl::string_view PickOf(Finder find, absl::string_view text) {
    const Spans spans = find(text);
    return spans.empty() ? text.substr(text.size()) : tape_.Pick(spans);
  }
  absl::string_view PickOf(Finder find) { return PickOf(find, text_); }

  std::string Replace(absl::string_view span, absl::string_view replacement) {
    return WithReplaced(text_, span, replacement);
  }

  std::string ChangeNumber() {
    const absl::string_view span = PickOf(NumberSpans);
    int64_t present = 0;
    std::ignore = absl::SimpleAtoi(span, &present);
    return Replace(span, absl::StrCat(DrawNumber(present, tape_)));
  }

  std::string AddAttribute() {
    const absl::string_view line = PickOf(LineSpans);
    const absl::string_view end =
        line.substr(std::min(line.find('\n'), line.size()), 0);
    return Replace(end, tape_.Chance(30)
                            ? std::string(PickOf(AttributeSpans, donor_))
                            : absl::StrCat(", ", tape_.Pick(AttributeWords())));
  }

  // Empties a list of operands, dimensions or values, or changes its length.
  std::string ChangeList() {
    const absl::string_view group = PickOf(GroupSpans);
    if (group.empty()) return std::string(text_);
    const absl::string_view inside = group.substr(1, group.size() - 2);
    const size_t comma = inside.rfind(',');
    const absl::string_view last = inside.substr(comma + 1);
    if (inside.empty()) return Replace(inside, PickOf(TokenSpans));
    if (tape_.Chance(50)) return Replace(last, absl::StrCat(last, ",", last));
    return Replace(comma == inside.npos || tape_.Chance(25)
                       ? inside
                       : inside.substr(comma),
                   "");
  }

  // Deletes a piece, replaces it by another, or puts another before it.
  std::string Shuffle(Finder find) {
    const absl::string_view span = PickOf(find);
    if (tape_.Chance(25)) return Replace(span, "");
    const absl::string_view other =
        PickOf(find, tape_.Chance(50) ? text_ : donor_);
    return Replace(tape_.Chance(35) ? span.substr(0, 0) : span, other);
  }

  absl::string_view text_;
  absl::string_view donor_;
  Tape& tape_;
};

}  // namespace

std::string MutateText(absl::string_view input, absl::string_view donor,
                       Tape& tape) {
  return TextMutator(input, donor, tape).Mutate();
}

}  // namespace hlofuzz
