// A complex function's error is relative to the size of the whole number, and
// not to each part.

#include <algorithm>
#include <array>
#include <complex>
#include <map>

#include "reference/values/numbers/functions.h"
#include "reference/values/numbers/scalars.h"

namespace hlofuzz::values {

namespace {

using Complex = std::complex<double>;

// Implementations differ where a square overflows or underflows, and in what
// they make of infinities and NaNs.
bool IsOrdinary(const Type& type, const Element& a) {
  const double size = std::max(Abs(a.real).high, Abs(a.imaginary).high);
  return a.real.is_finite() && a.imaginary.is_finite() &&
         size * size < type.largest / 4 &&
         (size == 0 || size * size > type.smallest_normal * 4);
}

Complex CentreOf(const Element& a) { return {a.real.value, a.imaginary.value}; }

// With the points inside at which a function may have a pole.
std::vector<Complex> CornersOf(const Element& a) {
  // No specification says that a negative zero lies below a cut.
  if (a.real.is_exact() && a.imaginary.is_exact())
    return {CentreOf(a), {a.real.value, a.imaginary.value + 0.0}};
  std::vector<Complex> corners = {{a.real.low, a.imaginary.low},
                                  {a.real.low, a.imaginary.high},
                                  {a.real.high, a.imaginary.low},
                                  {a.real.high, a.imaginary.high}};
  if (a.imaginary.MayBe(0)) corners.emplace_back(a.real.low, 0.0);
  for (const double pole : {0, -1}) {
    if (a.real.MayBe(pole) && a.imaginary.MayBe(0)) corners.emplace_back(pole);
  }
  return corners;
}

// `floor` is the size below which the error no longer shrinks with the result.
// The corners show how far the operands' own bounds reach, across a cut too.
Element Smooth(const Type& type, const Element& a, const Element& b,
               double floor,
               absl::FunctionRef<Complex(Complex, Complex)> apply) {
  if (!IsOrdinary(type, a) || !IsOrdinary(type, b))
    return Element::Unspecified(Cause::kRounding);
  const Complex value = apply(CentreOf(a), CentreOf(b));
  double moved = 0;
  for (Complex x : CornersOf(a)) {
    for (Complex y : CornersOf(b)) {
      const double distance = std::abs(apply(x, y) - value);
      moved = std::max(moved, std::isnan(distance) ? HUGE_VAL : distance);
    }
  }
  const double size = std::abs(value),
               logarithm = size > 0 ? std::abs(std::log(size)) : 0;
  const double radius =
      2 * moved + (size > 0 ? type.smallest_normal : 0) +
      (2 * kFunctionError + 2 * logarithm) * type.epsilon * (size + floor);
  // So far from the centre, the corners no longer speak for all between them.
  if (!(size + radius < std::sqrt(type.largest) && moved <= (size + floor) / 4))
    return Element::Unspecified(Cause::kRounding);
  const auto part = [&](double x) {
    return Rounded(type, {x, radius == 0 ? -0.0 : x - radius, x + radius});
  };
  return Element::OfComplex(part(value.real()), part(value.imag()));
}

struct ComplexFunction {
  Complex (*apply)(Complex);
  double floor = 0;
};

const std::map<absl::string_view, ComplexFunction>& ComplexFunctions() {
  static const auto& all = *new std::map<absl::string_view, ComplexFunction>{
      {"cbrt", {[](Complex z) { return std::pow(z, 1.0 / 3); }}},
      {"cosine", {[](Complex z) { return std::cos(z); }, 1}},
      {"exponential", {[](Complex z) { return std::exp(z); }}},
      {"exponential-minus-one",
       {[](Complex z) { return std::exp(z) - 1.0; }, 1}},
      {"log", {[](Complex z) { return std::log(z); }, 1}},
      {"log-plus-one", {[](Complex z) { return std::log(z + 1.0); }, 1}},
      {"logistic", {[](Complex z) { return 1.0 / (1.0 + std::exp(-z)); }, 1}},
      {"rsqrt", {[](Complex z) { return 1.0 / std::sqrt(z); }}},
      {"sign", {[](Complex z) { return z == 0.0 ? z : z / std::abs(z); }}},
      {"sine", {[](Complex z) { return std::sin(z); }, 1}},
      {"sqrt", {[](Complex z) { return std::sqrt(z); }}},
      {"tan", {[](Complex z) { return std::tan(z); }, 1}},
      {"tanh", {[](Complex z) { return std::tanh(z); }, 1}}};
  return all;
}

// Whether a NaN spreads to both parts of a product. Beside an infinity, or a
// product that overflows, it may be taken for one. A real factor may be applied
// to each part alone.
bool HasPlainNan(const Element& a, const Element& b) {
  const std::array parts = {a.real, a.imaginary, b.real, b.imaginary};
  const auto is_real = [](const Element& z) {
    return z.imaginary.MayBe(0) && !z.real.is_nan();
  };
  return std::ranges::any_of(parts, &Bounded::is_nan) && !is_real(a) &&
         !is_real(b) && std::ranges::all_of(parts, [](const Bounded& x) {
           return x.is_nan() || std::max(-x.low, x.high) < 1e18;
         });
}

Element ComplexProduct(const Type& type, const Element& a, const Element& b) {
  if (HasPlainNan(a, b)) return {Bounded::Nan(), Bounded::Nan()};
  const auto times = [&](const Bounded& x, const Bounded& y) {
    return Multiply(type, x, y);
  };
  const Element product = Element::OfComplex(
      Subtract(type, times(a.real, b.real), times(a.imaginary, b.imaginary)),
      Add(type, times(a.real, b.imaginary), times(a.imaginary, b.real)));
  return product.real.is_finite() && product.imaginary.is_finite()
             ? product
             : Element::Unspecified(Cause::kRounding);
}

Element ComplexPower(const Type& type, const Element& a, const Element& b) {
  // It is exp(b log a), and its error is that of the product.
  const Element logarithm = FindComplexUnary("log", type)(a);
  // As |a|^x times exp(-y arg a), one factor alone may leave the range.
  if (std::abs(b.imaginary.value * logarithm.imaginary.value) >
      std::log(type.largest) / 2)
    return Element::Unspecified(Cause::kRounding);
  return FindComplexUnary("exponential",
                          type)(ComplexProduct(type, b, logarithm));
}

// It is -i log((x + iy) / sqrt(x^2 + y^2)).
Element ComplexAtan2(const Type& type, const Element& y, const Element& x) {
  const auto times_i = [](const Element& z) {
    return Element::OfComplex(Negate(z.imaginary), z.real);
  };
  const BinaryFunction add = FindComplexBinary("add", type);
  const Element length = FindComplexUnary("sqrt", type)(
      add(ComplexProduct(type, x, x), ComplexProduct(type, y, y)));
  const Element angle = FindComplexUnary("log", type)(
      FindComplexBinary("divide", type)(add(x, times_i(y)), length));
  return Element::OfComplex(angle.imaginary, Negate(angle.real));
}

}  // namespace

UnaryFunction FindComplexUnary(absl::string_view opcode, const Type& type) {
  if (opcode == "real")
    return [](const Element& a) { return Element::OfReal(a.real); };
  if (opcode == "imag")
    return [](const Element& a) { return Element::OfReal(a.imaginary); };
  if (opcode == "negate")
    return [](const Element& a) {
      return Element::OfComplex(Negate(a.real), Negate(a.imaginary));
    };
  if (opcode == "abs")
    return [&type](const Element& a) {
      return Element::OfReal(Hypotenuse(type, a.real, a.imaginary));
    };
  const auto found = ComplexFunctions().find(opcode);
  if (found == ComplexFunctions().end()) return {};
  return [&type, function = found->second](const Element& a) {
    return Smooth(type, a, {}, function.floor,
                  [&](Complex z, Complex) { return function.apply(z); });
  };
}

BinaryFunction FindComplexBinary(absl::string_view opcode, const Type& type) {
  if (opcode == "add" || opcode == "subtract") {
    return [&type, apply = opcode == "add" ? Add : Subtract](const Element& a,
                                                             const Element& b) {
      return Element::OfComplex(apply(type, a.real, b.real),
                                apply(type, a.imaginary, b.imaginary));
    };
  }
  if (opcode == "divide")
    return [&type](const Element& a, const Element& b) {
      if (HasPlainNan(a, b)) return Element{Bounded::Nan(), Bounded::Nan()};
      return Smooth(type, a, b, 0, [](Complex x, Complex y) { return x / y; });
    };
  if (opcode == "maximum" || opcode == "minimum") {
    return [&type, order = opcode == "maximum" ? kGreater : kLess](
               const Element& a, const Element& b) {
      // The order says nothing of a NaN.
      const Element has_nan = Compare(type, kUnordered, false, a, b);
      if (!has_nan.is_specified() || has_nan.integer != 0 ||
          a.imaginary.is_nan() || b.imaginary.is_nan())
        return Element::Unspecified(Cause::kRounding);
      const Element first = Compare(type, order, false, a, b),
                    second = Compare(type, order, false, b, a);
      return first.integer != 0    ? a
             : second.integer != 0 ? b
                                   : Either(a, b, Cause::kRounding);
    };
  }
  if (opcode == "atan2") return std::bind_front(ComplexAtan2, std::cref(type));
  if (opcode == "multiply")
    return std::bind_front(ComplexProduct, std::cref(type));
  if (opcode == "power") return std::bind_front(ComplexPower, std::cref(type));
  return {};
}

}  // namespace hlofuzz::values
