#ifndef HLOFUZZ_REFERENCE_VALUES_NUMBERS_ELEMENT_H_
#define HLOFUZZ_REFERENCE_VALUES_NUMBERS_ELEMENT_H_

#include <algorithm>

#include "reference/values/numbers/bounded.h"
#include "reference/values/numbers/cause.h"

namespace hlofuzz::values {

// One element of an array: exact, within bounds, or unspecified.
struct Element {
  Bounded real = {};
  Bounded imaginary = {};
  // Of an integer or a predicate, wrapped to its type.
  int64_t integer = 0;
  Cause cause = Cause::kNone;
  // A signed integer that led to it has wrapped around.
  bool has_overflowed = false;

  static Element OfInteger(int64_t number) { return {.integer = number}; }
  static Element OfComplex(const Bounded& real, const Bounded& imaginary) {
    return real.is_specified() && imaginary.is_specified()
               ? Element{real, imaginary}
               : Unspecified(Cause::kRounding);
  }
  static Element OfReal(const Bounded& real) { return OfComplex(real, {}); }
  static Element Unspecified(Cause cause) {
    return {Bounded::Unspecified(), Bounded::Unspecified(), 0, cause};
  }

  bool is_specified() const { return cause == Cause::kNone; }
  // All NaNs count as one value.
  bool is_exact() const {
    const auto is_one = [](const Bounded& part) {
      return part.is_exact() || part.is_nan();
    };
    return is_specified() && is_one(real) && is_one(imaginary);
  }

  // Takes on what an operand says about where it came from.
  Element& From(const Element& operand) {
    if (!is_specified()) cause = std::max(cause, operand.cause);
    has_overflowed |= operand.has_overflowed;
    return *this;
  }
};

// Whether one value could be both.
inline bool Overlap(const Element& a, const Element& b) {
  return !a.is_specified() || !b.is_specified() ||
         (a.integer == b.integer && Overlap(a.real, b.real) &&
          Overlap(a.imaginary, b.imaginary));
}

// For an element that is one of the two. If more than rounding is between them,
// it is unspecified for this cause.
inline Element Either(const Element& a, const Element& b, Cause cause) {
  const auto are_close = [](const Bounded& x, const Bounded& y) {
    return Overlap(x, y) || (x.MayBe(0) && y.MayBe(0));
  };
  if (!a.is_specified() || !b.is_specified())
    return Element::Unspecified(std::max(a.cause, b.cause));
  if (a.integer != b.integer || !are_close(a.real, b.real) ||
      !are_close(a.imaginary, b.imaginary))
    return Element::Unspecified(cause);
  return Element{Hull(a.real, b.real), Hull(a.imaginary, b.imaginary),
                 a.integer}
      .From(a)
      .From(b);
}

}  // namespace hlofuzz::values

#endif  // HLOFUZZ_REFERENCE_VALUES_NUMBERS_ELEMENT_H_
