#include "hlo/array.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/scanner.h"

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

constexpr int64_t kMostCounted = int64_t{1} << 40;

std::string WriteFloat(const NumberType& type, Real number) {
  // XLA's parser reads "-0" as an integer.
  if (number == 0) return std::signbit(number) ? "-0.0" : "0";
  if (std::isnan(number)) return std::signbit(number) ? "-nan" : "nan";
  const double value = static_cast<double>(number);
  for (int digits = 6;; ++digits) {
    std::string text = absl::StrFormat("%.*g", digits, value);
    const double read = std::strtod(text.c_str(), nullptr);
    if (type.digits > 24
            ? read == value
            : static_cast<float>(read) == static_cast<float>(value)) {
      return text;
    }
  }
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
  if (is_inexact()) return std::ldexp(2 - epsilon(), most_exponent - 1);
  return std::ldexp(Real{1}, bits - (kind == kSigned)) - 1;
}

Real NumberType::lowest() const {
  if (is_inexact()) return -highest();
  return kind == kSigned ? -highest() - 1 : 0;
}

absl::Span<const NumberType> AllNumberTypes() { return kNumberTypes; }

const NumberType* FindNumberType(absl::string_view name) {
  const auto* found = std::ranges::find(kNumberTypes, name, &NumberType::name);
  return found == std::end(kNumberTypes) ? nullptr : found;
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
  Dimensions outer = array.shape.dimensions;
  outer.erase(std::ranges::find(outer, 0), outer.end());
  std::vector<std::string> parts(ElementCount(outer), "{}");
  for (size_t i = 0; i < array.elements.size(); ++i) {
    parts[i] = WriteNumber(*array.shape.type, array.elements[i]);
  }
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
