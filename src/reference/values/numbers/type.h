// Element types, with what the interpreter needs of them at every step.

#ifndef HLOFUZZ_REFERENCE_VALUES_NUMBERS_TYPE_H_
#define HLOFUZZ_REFERENCE_VALUES_NUMBERS_TYPE_H_

#include <cstdint>

#include "hlo/array.h"

namespace hlofuzz::values {

struct Type {
  explicit Type(const NumberType& number);

  const NumberType* number;
  NumberType::Kind kind;
  int bits;
  // The rest is of a float, or of a complex number's parts.
  double epsilon;
  double smallest_normal;
  double largest;
  bool has_infinity;
  bool has_nan;
  bool has_negative_zero;
  bool has_zero;

  // A predicate is one too.
  bool is_integer() const { return kind < NumberType::kFloat; }
  bool is_signed() const { return kind == NumberType::kSigned; }
  bool is_complex() const { return kind == NumberType::kComplex; }
  // Itself, unless it is complex.
  const Type& part() const;

  // Keeps the low bits, and extends their sign if it has one.
  int64_t Wrap(uint64_t integer) const;

  // The neighbouring floats. Past the largest one comes infinity.
  double RoundDown(double x) const;
  double RoundUp(double x) const { return -RoundDown(-x); }
  double RoundToNearest(double x) const;
};

// Null for a token, and for a type that holds no numbers.
const Type* FindType(absl::string_view name);

}  // namespace hlofuzz::values

#endif  // HLOFUZZ_REFERENCE_VALUES_NUMBERS_TYPE_H_
