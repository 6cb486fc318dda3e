// Arrays with their elements, for the arguments and results of programs.

#ifndef HLOFUZZ_HLO_ARRAY_H_
#define HLOFUZZ_HLO_ARRAY_H_

#include <complex>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"

namespace hlofuzz {

// Holds every 64-bit integer and every double exactly.
using Real = long double;
using Number = std::complex<Real>;

// An element type that programs are evaluated in.
struct NumberType {
  enum Kind { kPred, kSigned, kUnsigned, kFloat, kComplex };

  const char* name;
  Kind kind;
  int bits;
  // Of a float, or of a complex number's parts.
  int digits = 0;
  int most_exponent = 0;

  bool is_integer() const { return kind == kSigned || kind == kUnsigned; }
  bool is_inexact() const { return kind == kFloat || kind == kComplex; }
  // The finite extremes.
  Real highest() const;
  Real lowest() const;
  Real epsilon() const { return std::ldexp(Real{1}, 1 - digits); }
  Real smallest_normal() const;
  // Some floats of 8 bits or fewer lack these.
  bool has_infinity() const;
  bool has_nan() const;
  bool has_negative_zero() const;
  bool has_zero() const { return digits != 1; }
};

// Those that processors compute in.
absl::Span<const NumberType> AllNumberTypes();
// Integers of fewer than 8 bits, and floats of 8 or fewer.
absl::Span<const NumberType> NarrowNumberTypes();
// Among both lists. Null for any other.
const NumberType* FindNumberType(absl::string_view name);

using Dimensions = std::vector<int64_t>;
// It stops growing at 2^40.
int64_t ElementCount(const Dimensions& dimensions);

struct ArrayShape {
  const NumberType* type;
  Dimensions dimensions = {};

  int rank() const { return dimensions.size(); }
  int64_t size() const { return ElementCount(dimensions); }
  // For example "f32[2,3]".
  std::string text() const;
  bool operator==(const ArrayShape&) const = default;
};

// The arrays in a shape, without its tokens. Nothing if one has another
// element type or a dynamic dimension.
std::optional<std::vector<ArrayShape>> ArraysOf(absl::string_view shape);

// Those that a parameter takes. A dynamic dimension has the size of its bound.
std::optional<std::vector<ArrayShape>> ArgumentShapes(absl::string_view shape);

struct Array {
  ArrayShape shape;
  // With the last dimension varying fastest.
  std::vector<Number> elements;
};

// All NaNs are the same, and zeros of two signs are not.
bool IsSame(Real a, Real b);
bool IsSame(Number a, Number b);

// These are as in a constant: "-0.0", "(1, 2)", "{{1, 2}, {3, 4}}".
std::string WriteNumber(const NumberType& type, Number number);
std::string WriteLiteral(const Array& array);
std::string WriteLiteral(Dimensions dimensions,
                         std::vector<std::string> elements);

// A shape and a literal, such as "s32[2] {1, 2}".
std::string WriteArray(const Array& array);
absl::StatusOr<Array> ReadArray(absl::string_view text);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_ARRAY_H_
