#include "hlo/array.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/element_type.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {
namespace {

using enum NumberType::Kind;

constexpr NumberType kNumberTypes[] = {{"s32", kSigned, 32},
                                       {"f32", kFloat, 32, 24, 128},
                                       {"pred", kPred, 1},
                                       {"s8", kSigned, 8},
                                       {"s16", kSigned, 16},
                                       {"s64", kSigned, 64},
                                       {"u8", kUnsigned, 8},
                                       {"u16", kUnsigned, 16},
                                       {"u32", kUnsigned, 32},
                                       {"u64", kUnsigned, 64},
                                       {"f16", kFloat, 16, 11, 16},
                                       {"bf16", kFloat, 16, 8, 128},
                                       {"f64", kFloat, 64, 53, 1024},
                                       {"c64", kComplex, 64, 24, 128},
                                       {"c128", kComplex, 128, 53, 1024}};

constexpr NumberType kNarrowTypes[] = {{"s4", kSigned, 4},
                                       {"u4", kUnsigned, 4},
                                       {"s2", kSigned, 2},
                                       {"u2", kUnsigned, 2},
                                       {"s1", kSigned, 1},
                                       {"u1", kUnsigned, 1},
                                       {"f8e5m2", kFloat, 8, 3, 16},
                                       {"f8e4m3", kFloat, 8, 4, 8},
                                       {"f8e3m4", kFloat, 8, 5, 4},
                                       {"f8e4m3fn", kFloat, 8, 4, 9},
                                       {"f8e4m3b11fnuz", kFloat, 8, 4, 5},
                                       {"f8e5m2fnuz", kFloat, 8, 3, 16},
                                       {"f8e4m3fnuz", kFloat, 8, 4, 8},
                                       {"f4e2m1fn", kFloat, 4, 2, 3},
                                       {"f8e8m0fnu", kFloat, 8, 1, 128}};

// Null for a type that isn't one of the narrow floats.
const SmallFloat* NarrowFormatOf(const NumberType& type) {
  return type.kind == kFloat && type.bits <= 8
             ? &FindElementType(type.name)->small_float
             : nullptr;
}

SmallFloat::Specials SpecialsOf(const NumberType& type) {
  const SmallFloat* format = NarrowFormatOf(type);
  return format == nullptr ? SmallFloat::Specials::kIeee : format->specials;
}

constexpr int64_t kMostCounted = int64_t{1} << 40;

std::string WriteFloat(const NumberType& type, Real number) {
  // XLA's parser reads "-0" as an integer.
  if (number == 0) return std::signbit(number) ? "-0.0" : "0";
  if (std::isnan(number)) return std::signbit(number) ? "-nan" : "nan";
  const double value = static_cast<double>(number);
  char text[40];
  // A whole number without an exponent might not fit the parser's integers.
  constexpr auto kFormat = std::chars_format::general;
  return {text, type.digits > 24
                    ? std::to_chars(text, std::end(text), value, kFormat).ptr
                    : std::to_chars(text, std::end(text),
                                    static_cast<float>(value), kFormat)
                          .ptr};
}

absl::StatusOr<Real> ReadReal(const NumberType& type, const std::string& word) {
  if (type.kind == kPred && IsOneOf(word, {"true", "false"}))
    return word == "true";
  char* end = nullptr;
  const Real number = type.is_inexact() ? std::strtod(word.c_str(), &end)
                                        : std::strtold(word.c_str(), &end);
  if (*end == '\0' && (type.is_inexact() ||
                       (number == std::trunc(number) &&
                        number >= type.lowest() && number <= type.highest()))) {
    return number;
  }
  return Invalid("'", OneLine(word, 40), "' is no ", type.name);
}

}  // namespace

Real NumberType::highest() const {
  // Encoding saturates.
  if (const SmallFloat* format = NarrowFormatOf(*this))
    return format->Decode(format->Encode(std::ldexp(1.0, most_exponent)));
  if (is_inexact()) return std::ldexp(2 - epsilon(), most_exponent - 1);
  return std::ldexp(Real{1}, bits - (kind == kSigned)) - 1;
}

Real NumberType::lowest() const {
  if (is_inexact()) return has_zero() ? -highest() : smallest_normal();
  return kind == kSigned ? -highest() - 1 : 0;
}

Real NumberType::smallest_normal() const {
  const SmallFloat* format = NarrowFormatOf(*this);
  return std::ldexp(Real{1}, format == nullptr ? 2 - most_exponent
                                               : has_zero() - format->bias);
}

bool NumberType::has_infinity() const {
  return SpecialsOf(*this) == SmallFloat::Specials::kIeee;
}

bool NumberType::has_nan() const {
  return SpecialsOf(*this) != SmallFloat::Specials::kNone;
}

bool NumberType::has_negative_zero() const {
  return has_zero() &&
         SpecialsOf(*this) != SmallFloat::Specials::kNegativeZeroIsNan;
}

absl::Span<const NumberType> AllNumberTypes() { return kNumberTypes; }

absl::Span<const NumberType> NarrowNumberTypes() { return kNarrowTypes; }

const NumberType* FindNumberType(absl::string_view name) {
  for (const auto types : {AllNumberTypes(), NarrowNumberTypes()}) {
    const auto* found = std::ranges::find(types, name, &NumberType::name);
    if (found != types.end()) return found;
  }
  return nullptr;
}

int64_t ElementCount(const Dimensions& dimensions) {
  Real count = 1;
  for (int64_t size : dimensions)
    count = std::min<Real>(count * size, kMostCounted);
  return static_cast<int64_t>(count);
}

std::string ArrayShape::text() const {
  return absl::StrCat(type->name, "[", absl::StrJoin(dimensions, ","), "]");
}

std::optional<std::vector<ArrayShape>> ArraysOf(absl::string_view shape) {
  std::vector<ArrayShape> arrays;
  for (Scanner scanner(shape); !scanner.AtEnd();) {
    if (scanner.Eat('(') || scanner.Eat(')') || scanner.Eat(',')) continue;
    const absl::string_view name = scanner.Word();
    const NumberType* type = FindNumberType(name);
    std::optional<Dimensions> dimensions = scanner.IntegerList('[', ']');
    if (!dimensions || (type == nullptr && name != "token") ||
        std::ranges::any_of(*dimensions,
                            [](int64_t size) { return size < 0; })) {
      return std::nullopt;
    }
    if (scanner.PeekAdjacent() == '{') scanner.Group();
    if (type != nullptr) arrays.push_back({type, *std::move(dimensions)});
  }
  return arrays;
}

std::optional<std::vector<ArrayShape>> ArgumentShapes(absl::string_view shape) {
  return ArraysOf(absl::StrReplaceAll(shape, {{"<=", ""}}));
}

bool IsSame(Real a, Real b) {
  return std::isnan(a) ? std::isnan(b)
                       : a == b && std::signbit(a) == std::signbit(b);
}

bool IsSame(Number a, Number b) {
  return IsSame(a.real(), b.real()) && IsSame(a.imag(), b.imag());
}

std::string WriteNumber(const NumberType& type, Number number) {
  switch (type.kind) {
    case kPred:
      return number.real() != 0 ? "true" : "false";
    case kSigned:
      return absl::StrCat(static_cast<int64_t>(number.real()));
    case kUnsigned:
      return absl::StrCat(static_cast<uint64_t>(number.real()));
    case kFloat:
      return WriteFloat(type, number.real());
    default:
      return absl::StrCat("(", WriteFloat(type, number.real()), ", ",
                          WriteFloat(type, number.imag()), ")");
  }
}

std::string WriteLiteral(const Array& array) {
  std::vector<std::string> elements;
  elements.reserve(array.elements.size());
  for (const Number& number : array.elements)
    elements.push_back(WriteNumber(*array.shape.type, number));
  return WriteLiteral(array.shape.dimensions, std::move(elements));
}

std::string WriteLiteral(Dimensions dimensions,
                         std::vector<std::string> elements) {
  Dimensions outer = std::move(dimensions);
  outer.erase(std::ranges::find(outer, 0), outer.end());
  // An empty array may have very many empty rows.
  constexpr int64_t kMostEmptyRows = 1 << 20;
  if (elements.empty() && ElementCount(outer) > kMostEmptyRows) return "{...}";
  std::vector<std::string> parts = std::move(elements);
  parts.resize(ElementCount(outer), "{}");
  for (; !outer.empty(); outer.pop_back()) {
    std::vector<std::string> rows;
    for (auto row = parts.begin(); row != parts.end(); row += outer.back()) {
      rows.push_back(
          absl::StrCat("{", absl::StrJoin(row, row + outer.back(), ", "), "}"));
    }
    parts = std::move(rows);
  }
  return parts[0];
}

std::string WriteArray(const Array& array) {
  return absl::StrCat(array.shape.text(), " ", WriteLiteral(array));
}

absl::StatusOr<Array> ReadArray(absl::string_view text) {
  const size_t end = text.find(']') + 1;
  const auto shapes = ArraysOf(text.substr(0, end));
  if (!shapes || shapes->size() != 1) {
    return Invalid("expected an array such as 's32[2] {1, 2}', found '",
                   OneLine(text, 40), "'");
  }
  Array array = {shapes->front()};
  const NumberType& type = *array.shape.type;
  const std::vector<std::string> words = absl::StrSplit(
      text.substr(end), absl::ByAnyChar("{}(), \t"), absl::SkipEmpty());
  const size_t parts = type.kind == kComplex ? 2 : 1;
  // Even an empty array has a pair of braces for each of its rows.
  Dimensions rows = array.shape.dimensions;
  rows.erase(std::ranges::find(rows, 0), rows.end());
  if (words.size() != parts * array.shape.size() ||
      ElementCount(rows) > text.size()) {
    return Invalid(array.shape.text(), " needs ",
                   Counted(parts * array.shape.size(), "number"),
                   " in braces, and has ", words.size());
  }
  for (size_t i = 0; i < words.size(); i += parts) {
    HLOFUZZ_ASSIGN_OR_RETURN(const Real first, ReadReal(type, words[i]));
    HLOFUZZ_ASSIGN_OR_RETURN(const Real last,
                             ReadReal(type, words[i + parts - 1]));
    array.elements.emplace_back(first, parts == 2 ? last : 0);
  }
  return array;
}

}  // namespace hlofuzz
