#include "reference/values/literal.h"

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace hlofuzz::values {

namespace {

using Words = absl::Span<const absl::string_view>;

Bounded ExactIn(const Type& type, double number) {
  if (std::isnan(number))
    return type.has_negative_zero ? Bounded::Exact(number) : Bounded::Nan();
  // The smallest f8e8m0fnu is subnormal in the f32 that it is made from.
  if (!type.has_zero && number < 2 * type.smallest_normal)
    return Bounded::Unspecified();
  return Bounded::Exact(type.RoundToNearest(number));
}

Bounded ReadFloat(const Type& type, absl::string_view word) {
  double number = 0;
  Require(absl::SimpleAtod(word, &number),
          "its literal has a word that is no number");
  return ExactIn(type, number);
}

Element ReadElement(const Type& type, Words words) {
  if (type.kind == NumberType::kComplex)
    return Element::OfComplex(ReadFloat(type, words[0]),
                              ReadFloat(type, words[1]));
  if (type.kind == NumberType::kFloat)
    return Element::OfReal(ReadFloat(type, words[0]));
  if (bool truth = false;
      type.kind == NumberType::kPred && absl::SimpleAtob(words[0], &truth))
    return Element::OfInteger(truth);
  absl::int128 number = 0;
  Require(absl::SimpleAtoi(words[0], &number),
          "its literal has a word that is no integer");
  return Element::OfInteger(type.Wrap(absl::Int128Low64(number)));
}

}  // namespace

Value ReadLiteral(absl::string_view text, const std::vector<Shape>& shapes) {
  // The shapes give the structure, so only the numbers matter. A word in
  // hexadecimal is a NaN's payload.
  const std::vector<absl::string_view> numbers = absl::StrSplit(
      text, absl::ByAnyChar("{}(), \t\n"), [](absl::string_view word) {
        return !word.empty() && !absl::StartsWith(word, "0x");
      });
  Words left = numbers;
  Value value;
  for (const Shape& shape : shapes) {
    Require(!shape.is_token(), "a constant cannot hold a token");
    const size_t parts = shape.type->kind == NumberType::kComplex ? 2 : 1;
    Require(left.size() >= parts * shape.count(),
            "its literal has too few numbers");
    std::vector<Element> elements(shape.count());
    for (Element& element : elements) {
      element = ReadElement(*shape.type, left);
      left.remove_prefix(parts);
    }
    value.emplace_back(shape, std::move(elements));
  }
  Require(left.empty(), "its literal has too many numbers");
  return value;
}

Element ElementOf(const Type& type, const Number& number) {
  if (type.is_integer()) {
    return Element::OfInteger(
        number.real() < 0 ? static_cast<int64_t>(number.real())
                          : type.Wrap(static_cast<uint64_t>(number.real())));
  }
  return Element::OfComplex(
      ExactIn(type, static_cast<double>(number.real())),
      type.is_complex() ? ExactIn(type, static_cast<double>(number.imag()))
                        : Bounded());
}

Tensor TensorOf(const Array& array, Shape declared) {
  const Dimensions& sizes = array.shape.dimensions;
  for (size_t d = 0; d < std::min(sizes.size(), declared.sizes.size()); ++d) {
    if (declared.IsDynamic(d))
      declared.sizes[d] = std::min(declared.sizes[d], sizes[d]);
  }
  if (array.shape.text() != declared.text())
    throw Malformed{absl::StrCat("it takes ", declared.text(),
                                 ", and is given ", array.shape.text())};
  std::vector<Element> elements;
  elements.reserve(array.elements.size());
  for (const Number& number : array.elements)
    elements.push_back(ElementOf(*declared.type, number));
  return {std::move(declared), std::move(elements)};
}

Number NumberOf(const Type& type, const Element& element) {
  if (!type.is_integer()) return {element.real.value, element.imaginary.value};
  return type.is_signed()
             ? static_cast<Real>(element.integer)
             : static_cast<Real>(static_cast<uint64_t>(element.integer));
}

std::string WriteElement(const Type& type, const Element& element) {
  if (!element.is_specified()) return "?";
  // The sign of a NaN that was computed means nothing.
  Element plain = element;
  for (Bounded* part : {&plain.real, &plain.imaginary}) {
    if (std::isnan(part->value)) part->value = NAN;
  }
  return WriteNumber(*type.number, NumberOf(type, plain));
}

std::vector<std::string> WriteElements(const Tensor& tensor) {
  std::vector<std::string> texts(tensor.shape().count());
  for (int64_t i = 0; i < std::ssize(texts); ++i)
    texts[i] = WriteElement(tensor.type(), tensor.at(i));
  return texts;
}

}  // namespace hlofuzz::values
