#include "reference/values/numbers/bounded.h"

#include <algorithm>
#include <boost/numeric/interval/arith.hpp>
#include <boost/numeric/interval/checking.hpp>
#include <boost/numeric/interval/interval.hpp>
#include <boost/numeric/interval/policies.hpp>
#include <boost/numeric/interval/utility.hpp>
#include <limits>

namespace hlofuzz::values {

namespace {

// Directed rounding by the sign of each operation's exact error. Switching the
// processor's mode would take far longer than the operation.
struct ByExactError {
  using unprotected_rounding = ByExactError;

  // NOLINTBEGIN(readability-identifier-naming): Boost's names.
  static double add_down(double a, double b) {
    const double sum = a + b, part = sum - a;
    return Down(a, b, sum, (a - (sum - part)) + (b - part));
  }
  static double mul_down(double a, double b) {
    return Down(
        a, b, a * b,
        IsTiny(a * b) && a != 0 && b != 0 ? -1 : std::fma(a, b, -(a * b)));
  }
  static double div_down(double a, double b) {
    const double remainder = std::fma(-(a / b), b, a);
    return Down(a, b, a / b,
                (IsTiny(a) || IsTiny(a / b)) && a != 0 ? -1
                : b < 0                                ? -remainder
                                                       : remainder);
  }
  static double add_up(double a, double b) { return -add_down(-a, -b); }
  static double sub_down(double a, double b) { return add_down(a, -b); }
  static double sub_up(double a, double b) { return add_up(a, -b); }
  static double mul_up(double a, double b) { return -mul_down(-a, b); }
  static double div_up(double a, double b) { return -div_down(-a, b); }
  template <typename T>
  static double conv_down(T x) {
    return x;
  }
  template <typename T>
  static double conv_up(T x) {
    return x;
  }
  // NOLINTEND(readability-identifier-naming)

 private:
  // There, the error itself may be lost to underflow.
  static bool IsTiny(double x) { return std::abs(x) < 0x1p-960; }

  static double Down(double a, double b, double result, double error) {
    if (!std::isfinite(a) || !std::isfinite(b)) return result;
    return error < 0 || result == HUGE_VAL ? std::nextafter(result, -HUGE_VAL)
                                           : result;
  }
};

using Interval = boost::numeric::interval<
    double,
    boost::numeric::interval_lib::policies<
        ByExactError, boost::numeric::interval_lib::checking_base<double>>>;

// With -0 below +0.
bool IsBelow(double a, double b) {
  return a < b || (a == b && std::signbit(a) > std::signbit(b));
}

Bounded Signed(double x) {
  return std::isnan(x) ? Bounded::Nan() : Bounded::Exact(x);
}

bool MayBeInfinite(const Bounded& a) { return !a.is_finite(); }

// `apply` takes two doubles or two intervals. `may_be_nan` is for operands that
// aren't NaN themselves.
template <typename Apply>
Bounded Arithmetic(const Type& type, const Bounded& a, const Bounded& b,
                   bool may_be_nan, Apply apply) {
  if (!a.is_specified() || !b.is_specified()) return Bounded::Unspecified();
  if (a.is_nan() || b.is_nan()) return Bounded::Nan();
  const double value = apply(a.value, b.value);
  const auto is_special = [](const Bounded& x) {
    return x.value == 0 || std::isinf(x.value);
  };
  if (a.is_exact() && b.is_exact() && (is_special(a) || is_special(b)))
    return Rounded(type, Signed(value));
  if (may_be_nan) return Bounded::Unspecified();

  const Interval bounds =
      apply(Interval(a.low, a.high), Interval(b.low, b.high));
  Bounded result = {value, bounds.lower(), bounds.upper()};
  // Intervals know only one zero, and a - b may become -(b - a).
  if (result.low == 0) result.low = -0.0;
  if (result.high == 0) result.high = 0.0;
  return Rounded(type, result);
}

}  // namespace

bool Overlap(const Bounded& a, const Bounded& b) {
  if (!a.is_specified() || !b.is_specified()) return true;
  if (a.is_nan() || b.is_nan()) return a.is_nan() && b.is_nan();
  if (a.is_exact() && b.is_exact())
    return !IsBelow(a.low, b.low) && !IsBelow(b.low, a.low);
  return a.low <= b.high && b.low <= a.high;
}

Bounded Hull(const Bounded& a, const Bounded& b) {
  if (a.is_nan() && b.is_nan())
    return std::signbit(a.low) == std::signbit(b.low) && b.is_exact()
               ? a
               : Bounded::Nan();
  if (a.is_nan() || b.is_nan()) return Bounded::Unspecified();
  return {a.value, std::min(a.low, b.low, IsBelow),
          std::max(a.high, b.high, IsBelow)};
}

Bounded Flushable(const Type& type, Bounded a) {
  // The least f8e8m0fnu is a subnormal in the f32 that it is computed in.
  const double least = type.has_zero ? type.smallest_normal : 0x1p-126;
  if (a.low > 0 && a.low < least) a.low = 0;
  if (a.high < 0 && a.high > -type.smallest_normal) a.high = -0.0;
  return a;
}

Bounded Rounded(const Type& type, Bounded a) {
  if (a.is_nan()) return type.has_nan ? Bounded::Nan() : Bounded::Unspecified();
  const double nearest = type.RoundToNearest(a.value);
  a = Flushable(type, a.low == nearest && a.high == nearest
                          ? a
                          : Bounded{nearest, type.RoundDown(a.low),
                                    type.RoundUp(a.high)});
  // Out of such a type's range, it may saturate or give NaN.
  if ((!type.has_infinity && !a.is_finite()) || (!type.has_zero && a.low <= 0))
    return Bounded::Unspecified();
  // A wider intermediate may keep the sign.
  if (!type.has_negative_zero && a.low == 0 && a.high == 0)
    return {0, a.low, 0};
  return a;
}

Bounded Negate(const Bounded& a) { return {-a.value, -a.high, -a.low}; }

Bounded Abs(const Bounded& a) {
  if (!a.is_specified()) return a;
  const double low = std::abs(a.low), high = std::abs(a.high);
  return {std::abs(a.value), a.MayBe(0) ? 0 : std::min(low, high),
          std::max(low, high)};
}

Bounded Add(const Type& type, const Bounded& a, const Bounded& b) {
  // A compiler may drop the addition of a zero of either sign.
  if (a.value == 0 && b.value == 0 && a.is_exact() && b.is_exact())
    return Rounded(type, {a.value + b.value, -0.0, 0.0});
  const bool may_be_nan = (a.high == HUGE_VAL && b.low == -HUGE_VAL) ||
                          (a.low == -HUGE_VAL && b.high == HUGE_VAL);
  return Arithmetic(type, Flushable(type, a), Flushable(type, b), may_be_nan,
                    [](auto x, auto y) { return x + y; });
}

Bounded Subtract(const Type& type, const Bounded& a, const Bounded& b) {
  return Add(type, a, Negate(b));
}

Bounded Multiply(const Type& type, const Bounded& a, const Bounded& b) {
  const Bounded x = Flushable(type, a), y = Flushable(type, b);
  const bool may_be_nan =
      (x.MayBe(0) && MayBeInfinite(y)) || (y.MayBe(0) && MayBeInfinite(x));
  return Arithmetic(type, x, y, may_be_nan,
                    [](auto p, auto q) { return p * q; });
}

Bounded Divide(const Type& type, const Bounded& a, const Bounded& b) {
  const Bounded x = Flushable(type, a), y = Flushable(type, b);
  // By a zero of either sign, it could be either infinity.
  const bool may_be_nan = y.MayBe(0) || (MayBeInfinite(x) && MayBeInfinite(y));
  const Bounded quotient =
      Arithmetic(type, x, y, may_be_nan, [](auto p, auto q) { return p / q; });
  if (!y.is_finite() || y.value == 0 || !quotient.is_specified())
    return quotient;

  // It may be the product with the reciprocal, which may be rounded or flushed.
  const Bounded reciprocal = Arithmetic(type, Bounded::Exact(1), y, false,
                                        [](auto p, auto q) { return p / q; });
  return Hull(quotient, Multiply(type, x, reciprocal));
}

Bounded Maximum(const Type& type, const Bounded& a, const Bounded& b) {
  if (!a.is_specified() || !b.is_specified()) return Bounded::Unspecified();
  if (a.is_nan() || b.is_nan()) return Bounded::Nan();
  const Bounded x = Flushable(type, a), y = Flushable(type, b);
  double low = std::max(x.low, y.low, IsBelow);
  // Of two zeros, it may give either.
  if (low == 0 && x.MayBe(0) && y.MayBe(0) &&
      (std::signbit(x.low) || std::signbit(y.low)))
    low = -0.0;
  return {std::max(x.value, y.value, IsBelow), low,
          std::max(x.high, y.high, IsBelow)};
}

Bounded Minimum(const Type& type, const Bounded& a, const Bounded& b) {
  return Negate(Maximum(type, Negate(a), Negate(b)));
}

Bounded WithError(const Type& type, Bounded a, double units) {
  constexpr double kLargest = std::numeric_limits<double>::max();
  const double error =
      units *
      std::min<double>(type.epsilon, std::numeric_limits<float>::epsilon());
  // An infinity may stand for a finite result that has overflowed, and a zero
  // for one that has underflowed.
  const auto lowered = [&](double x) {
    x = std::min(x, kLargest);
    return x == 0 && !std::signbit(x)
               ? x
               : x - std::abs(x) * error -
                     std::numeric_limits<double>::denorm_min();
  };
  return Rounded(type, {a.value, lowered(a.low), -lowered(-a.high)});
}

}  // namespace hlofuzz::values
