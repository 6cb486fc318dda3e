#include "reference/values/numbers/functions.h"

#include <algorithm>
#include <map>

namespace hlofuzz::values {

namespace {

// The hull of some values of a function, of which the first is the likeliest.
Bounded HullOf(std::initializer_list<double> values) {
  const auto real = [](double x) {
    return std::isnan(x) ? Bounded::Nan() : Bounded::Exact(x);
  };
  Bounded hull = real(*values.begin());
  for (double x : values) hull = Hull(hull, real(x));
  return hull;
}

// Where the standard gives the result, as for log(0) or exp(-inf).
bool IsSpecialCase(const Bounded& a, double result) {
  return a.is_exact() && (a.value == 0 || std::isinf(a.value)) &&
         (result == 0 || std::isinf(result));
}

// For a function that is monotonic on each side of zero.
template <double (*kFunction)(double)>
Bounded Approximate(const Type& type, const Bounded& operand) {
  const Bounded a = Flushable(type, operand);
  if (!a.is_specified()) return a;
  if (a.is_nan()) return Bounded::Nan();
  const double value = kFunction(a.value);
  const Bounded result =
      a.is_exact() ? HullOf({value})
                   : HullOf({value, kFunction(a.low), kFunction(a.high),
                             a.MayBe(0) ? kFunction(0) : value});
  return IsSpecialCase(a, value) || !result.is_specified()
             ? Rounded(type, result)
             : WithError(type, result, kFunctionError);
}

// For the sine and cosine, whose slope is at most one. Reducing the argument
// costs them an absolute error too.
template <double (*kFunction)(double)>
Bounded Periodic(const Type& type, const Bounded& operand) {
  const Bounded a = Flushable(type, operand);
  if (a.is_nan() || (a.is_exact() && std::isinf(a.value)))
    return Bounded::Nan();
  if (!a.is_finite()) return Bounded::Unspecified();
  const double value = kFunction(a.value);
  if (value == 0 && a.low == a.high) return ApplyExactly(a, kFunction);
  const double radius =
      a.radius() + type.epsilon * std::min(std::abs(a.value), 1.0);
  return WithError(
      type,
      {value, std::max(value - radius, -1.0), std::min(value + radius, 1.0)},
      kFunctionError);
}

Bounded Tangent(const Type& type, const Bounded& a) {
  const bool may_pass_pole =
      !a.is_exact() &&
      (a.high - a.low > 1 || std::tan(a.low) > std::tan(a.high));
  return may_pass_pole ? Bounded::Unspecified()
                       : Approximate<std::tan>(type, a);
}

template <double (*kFunction)(double)>
Bounded Stepwise(const Type& type, const Bounded& a) {
  return Rounded(type, ApplyExactly(Flushable(type, a), kFunction));
}

double Rsqrt(double x) { return 1 / std::sqrt(x); }
double Sigmoid(double x) { return 1 / (1 + std::exp(-x)); }
double Sign(double x) { return x == 0 ? x : std::copysign(1, x); }

// It may be computed from tanh, which loses what is far below one.
Bounded Logistic(const Type& type, const Bounded& a) {
  Bounded result = Approximate<Sigmoid>(type, a);
  if (!result.is_finite()) return result;
  return Rounded(type, {result.value, std::max(result.low - type.epsilon, 0.0),
                        result.high + type.epsilon});
}

// For a function that is monotonic in each operand, within these bounds.
Bounded AtCorners(const Bounded& a, const Bounded& b,
                  double (*function)(double, double)) {
  if (!a.is_specified() || !b.is_specified()) return Bounded::Unspecified();
  const double value = function(a.value, b.value);
  if (a.is_exact() && b.is_exact()) return HullOf({value});
  return HullOf({value, function(a.low, b.low), function(a.low, b.high),
                 function(a.high, b.low), function(a.high, b.high)});
}

Bounded Inexact(const Type& type, const Bounded& a, double units) {
  return a.is_specified() ? WithError(type, a, units) : a;
}

}  // namespace

RealFunction FindRealFunction(absl::string_view opcode) {
  static const auto& functions = *new std::map<absl::string_view, RealFunction>{
      {"acos", Approximate<std::acos>},
      {"acosh", Approximate<std::acosh>},
      {"asin", Approximate<std::asin>},
      {"asinh", Approximate<std::asinh>},
      {"atanh", Approximate<std::atanh>},
      {"cbrt", Approximate<std::cbrt>},
      {"ceil", Stepwise<std::ceil>},
      {"cosh", Approximate<std::cosh>},
      {"cosine", Periodic<std::cos>},
      {"erf", Approximate<std::erf>},
      {"exponential", Approximate<std::exp>},
      {"exponential-minus-one", Approximate<std::expm1>},
      {"floor", Stepwise<std::floor>},
      {"log", Approximate<std::log>},
      {"log-plus-one", Approximate<std::log1p>},
      {"logistic", Logistic},
      {"round-nearest-afz", Stepwise<std::round>},
      {"round-nearest-even", Stepwise<std::rint>},
      {"rsqrt", Approximate<Rsqrt>},
      {"sign", Stepwise<Sign>},
      {"sine", Periodic<std::sin>},
      {"sinh", Approximate<std::sinh>},
      {"sqrt", Approximate<std::sqrt>},
      {"tan", Tangent},
      {"tanh", Approximate<std::tanh>}};
  const auto found = functions.find(opcode);
  return found == functions.end() ? nullptr : found->second;
}

Bounded ApplyExactly(const Bounded& a,
                     absl::FunctionRef<double(double)> function) {
  if (!a.is_specified()) return a;
  return a.is_nan()
             ? Bounded::Nan()
             : HullOf({function(a.value), function(a.low), function(a.high)});
}

Bounded Power(const Type& type, const Bounded& base, const Bounded& exponent) {
  const Bounded a = Flushable(type, base), b = Flushable(type, exponent);
  // Below zero it is NaN between the integers, and at zero it turns.
  if ((a.low < 0 && b.low != b.high) || (a.MayBe(0) && a.low < 0))
    return Bounded::Unspecified();
  const Bounded result = AtCorners(a, b, std::pow);
  if (a.is_exact() && b.is_exact() &&
      (IsSpecialCase(a, result.value) || IsSpecialCase(b, result.value)))
    return Rounded(type, result);
  // It may be exp(b log a), which magnifies the error of the logarithm.
  const double logarithm = std::abs(std::log(std::abs(result.value)));
  return Inexact(
      type, result,
      kFunctionError + 2 * std::fmin(logarithm, std::log(type.largest)));
}

Bounded Atan2(const Type& type, const Bounded& y, const Bounded& x) {
  const Bounded a = Flushable(type, y), b = Flushable(type, x);
  // It jumps along the negative axis.
  if (a.MayBe(0) && b.low <= 0 &&
      !(a.is_exact() && (b.is_exact() || b.high < 0)))
    return Bounded::Unspecified();
  return Inexact(type, AtCorners(a, b, std::atan2), kFunctionError);
}

Bounded Hypotenuse(const Type& type, const Bounded& x, const Bounded& y) {
  const Bounded result =
      AtCorners(Abs(Flushable(type, x)), Abs(Flushable(type, y)), std::hypot);
  // Implementations differ on an infinity beside a NaN.
  if ((x.is_nan() || y.is_nan()) && !result.is_nan())
    return Bounded::Unspecified();
  return result.high == 0 ? result : Inexact(type, result, kFunctionError);
}

Bounded Remainder(const Type& type, const Bounded& a, const Bounded& b) {
  const Bounded x = Flushable(type, a), y = Flushable(type, b);
  if (x.is_exact() && y.is_exact())
    return Rounded(type, AtCorners(x, y, std::fmod));
  // It is linear for as long as the quotient's whole part stays.
  const Bounded whole =
      ApplyExactly(Divide(type, x, y), [](double q) { return std::trunc(q); });
  return whole.low == whole.high && whole.is_finite()
             ? Rounded(type, AtCorners(x, y, std::fmod))
             : Bounded::Unspecified();
}

}  // namespace hlofuzz::values
