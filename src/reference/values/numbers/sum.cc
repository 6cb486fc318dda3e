#include "reference/values/numbers/sum.h"

#include <bit>

namespace hlofuzz::values {

namespace {

Sum::Term TermOf(const Type& type, const Bounded& operand) {
  const Bounded a = Flushable(type, operand);
  if (a.value == 0 || !std::isfinite(a.value))
    return {a.value,
            a.is_nan() || a.low == a.high ? 0
            : a.is_finite()               ? a.radius()
                                          : HUGE_VAL,
            HUGE_VAL};
  int exponent = 0;
  const auto digits = static_cast<uint64_t>(
      std::ldexp(std::frexp(std::abs(a.value), &exponent), 53));
  return {a.value, a.radius(),
          std::ldexp(1.0, exponent - 53 + std::countr_zero(digits))};
}

}  // namespace

Sum::Factor Sum::FactorOf(const Type& type, const Element& element) {
  Factor factor = {TermOf(type, element.real), TermOf(type, element.imaginary),
                   element.integer, element.cause, element.has_overflowed};
  if (type.is_integer()) {
    const double number =
        type.is_signed()
            ? static_cast<double>(element.integer)
            : static_cast<double>(static_cast<uint64_t>(element.integer));
    factor.real = {
        number, std::abs(number) > 0x1p53 ? std::abs(number) * 0x1p-53 : 0, 1};
  }
  return factor;
}

void Sum::Add(const Element& element) {
  constexpr Term kOne = {1, 0, 1};
  const Factor term = FactorOf(type_, element);
  if (!type_.is_complex())
    return AddProduct(term, {kOne, {}, 1, Cause::kNone, false});
  // In a product with one, an infinite part would spill into the other.
  cause_ = std::max(cause_, term.cause);
  real_.Add(term.real, kOne, 1);
  imaginary_.Add(term.imaginary, kOne, 1);
}

void Sum::Part::AddSpecial(const Term& a, const Term& b, double product) {
  const auto is_sure = [](const Term& x) {
    return x.radius == 0 || x.radius < std::abs(x.value);
  };
  const bool has_overflowed = std::isfinite(a.value) && std::isfinite(b.value);
  special += product;
  if (has_overflowed || !is_sure(a) || !is_sure(b)) radius = HUGE_VAL;
}

Bounded Sum::Part::Result(const Type& type, double most_roundings) const {
  // In any order, n products are summed to within n roundings of the sum of
  // their sizes (Jeannerod and Rump, 2013). Ours round too, as doubles, and the
  // factors may be rounded to the type first.
  const double rounding = (type.epsilon + 0x1p-51) / 2;
  const auto terms = static_cast<double>(count);
  const double relative = std::min((terms + 3) * rounding,
                                   most_roundings * rounding + terms * 0x1p-23);
  const double error =
      relative * (magnitude + radius) + terms * type.smallest_normal;
  const bool is_exact = radius == 0 && quantum >= type.smallest_normal &&
                        magnitude * type.epsilon < 2 * quantum;
  const double reach = is_exact ? 0 : radius + error;
  if (std::isnan(special) && radius < HUGE_VAL)
    return Rounded(type, Bounded::Nan());
  // Some order may overflow where another doesn't. Both ways, that may be NaN.
  const bool may_rise = special > 0 ||
                        !((magnitude + value) / 2 + reach <= type.largest),
             may_fall = special < 0 ||
                        !((magnitude - value) / 2 + reach <= type.largest);
  if (may_rise && may_fall) return Bounded::Unspecified();
  if (special != 0) return Rounded(type, Bounded::Exact(special));
  if (value == 0 && reach == 0) return Rounded(type, {0, -0.0, 0});
  return Rounded(type, {value, may_fall ? -HUGE_VAL : value - reach,
                        may_rise ? HUGE_VAL : value + reach});
}

Element Sum::Result() const {
  if (cause_ != Cause::kNone) return Element::Unspecified(cause_);
  Element sum;
  if (type_.kind == NumberType::kPred) {
    sum.integer = integer_ != 0;
  } else if (type_.is_integer()) {
    sum.integer = type_.Wrap(absl::Uint128Low64(integer_));
    sum.has_overflowed =
        type_.is_signed() && absl::uint128(sum.integer) != integer_;
  } else if (!type_.is_complex()) {
    sum = Element::OfReal(real_.Result(type_, most_roundings_));
  } else {
    sum = Element::OfComplex(real_.Result(type_, most_roundings_),
                             imaginary_.Result(type_, most_roundings_));
    // Complex products differ in what they make of infinities and NaNs, and a
    // sum of equal terms may become one.
    if (!sum.real.is_finite() || !sum.imaginary.is_finite())
      sum = Element::Unspecified(Cause::kRounding);
  }
  sum.has_overflowed |= has_overflowed_;
  return sum;
}

void Product::Multiply(const Element& factor) {
  const Element before = product_;
  product_ = Element::OfReal(values::Multiply(type_, before.real, factor.real))
                 .From(before)
                 .From(factor);
  ++count_;
  const Bounded size = Abs(factor.real);
  if (size.is_finite() && size.high > 0) {
    most_ += std::log2(std::max(size.high, 1.0));
    least_ += std::log2(std::min(size.low, 1.0));
  }
}

Element Product::Result() const {
  if (!product_.is_specified() || product_.real.is_nan()) return product_;
  Bounded bounds = product_.real;
  // Parts of a product that is exact are exact too, unless they leave the
  // range.
  if (bounds.low != bounds.high) {
    const double error =
        std::expm1(static_cast<double>(count_) * type_.epsilon);
    bounds =
        Rounded(type_, {bounds.value, bounds.low - std::abs(bounds.low) * error,
                        bounds.high + std::abs(bounds.high) * error});
  }
  // One order may then overflow or underflow where another doesn't.
  if (count_ > 2 && (most_ + 1 > std::log2(type_.largest) ||
                     least_ - 1 < std::log2(type_.smallest_normal)))
    bounds = Bounded::Unspecified();
  return Element::OfReal(bounds).From(product_);
}

}  // namespace hlofuzz::values
