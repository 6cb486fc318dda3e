// Floats with bounds.
//
// The bounds of a result hold its true value, as if nothing had been rounded,
// and whatever a correct implementation may make of it: by rounding each step
// or not, fusing a product with a sum, or flushing subnormals to zero. So two
// programs that are equal in real arithmetic have bounds that overlap.

#ifndef HLOFUZZ_REFERENCE_VALUES_NUMBERS_BOUNDED_H_
#define HLOFUZZ_REFERENCE_VALUES_NUMBERS_BOUNDED_H_

#include <cmath>

#include "reference/values/numbers/type.h"

namespace hlofuzz::values {

struct Bounded {
  // What rounding each step to the nearest gives.
  double value = 0;
  // The two zeros differ here. For a NaN, both are NaN.
  double low = 0;
  double high = 0;

  static Bounded Exact(double x) { return {x, x, x}; }
  // One that was computed, so its sign is open.
  static Bounded Nan() { return {NAN, -NAN, NAN}; }
  // Any float, or NaN.
  static Bounded Unspecified() { return {NAN, -HUGE_VAL, HUGE_VAL}; }

  bool is_nan() const { return std::isnan(low); }
  bool is_specified() const { return low != -HUGE_VAL || high != HUGE_VAL; }
  bool is_finite() const { return std::isfinite(low) && std::isfinite(high); }
  // Its bits are known, but for a NaN's payload.
  bool is_exact() const {
    return (low == high || is_nan()) && std::signbit(low) == std::signbit(high);
  }
  bool MayBe(double x) const { return low <= x && x <= high; }
  // Around `value`.
  double radius() const {
    return low == high ? 0 : std::fmax(value - low, high - value);
  }
};

// Whether one float could be both. All NaNs are alike.
bool Overlap(const Bounded& a, const Bounded& b);
// For a float that is one of the two.
Bounded Hull(const Bounded& a, const Bounded& b);
// As an operand of arithmetic, where a subnormal may count as zero.
Bounded Flushable(const Type& type, Bounded a);
// A result with these bounds before rounding, as the type may hold it.
Bounded Rounded(const Type& type, Bounded a);

Bounded Negate(const Bounded& a);
Bounded Abs(const Bounded& a);
Bounded Add(const Type& type, const Bounded& a, const Bounded& b);
Bounded Subtract(const Type& type, const Bounded& a, const Bounded& b);
Bounded Multiply(const Type& type, const Bounded& a, const Bounded& b);
Bounded Divide(const Type& type, const Bounded& a, const Bounded& b);
Bounded Maximum(const Type& type, const Bounded& a, const Bounded& b);
Bounded Minimum(const Type& type, const Bounded& a, const Bounded& b);

// Allows for an error of so many units in the last place. Narrow floats are
// computed in f32, so the units are those of f32 at most.
Bounded WithError(const Type& type, Bounded a, double units);

}  // namespace hlofuzz::values

#endif  // HLOFUZZ_REFERENCE_VALUES_NUMBERS_BOUNDED_H_
