#include "reference/values/numbers/scalars.h"

#include <bit>
#include <map>

#include "reference/values/numbers/functions.h"

namespace hlofuzz::values {

namespace {

template <typename T>
int OrdersOf(T a_low, T a_high, T b_low, T b_high) {
  return (a_low < b_high ? kLess : 0) |
         (a_low <= b_high && b_low <= a_high ? kEqual : 0) |
         (a_high > b_low ? kGreater : 0);
}

// Rises with the total order.
int64_t RankOf(double x) {
  const auto bits =
      std::bit_cast<int64_t>(std::isnan(x) ? std::copysign(NAN, x) : x);
  return bits < 0 ? bits ^ INT64_MAX : bits;
}

int OrdersOf(const Type& type, bool is_total, const Bounded& a,
             const Bounded& b) {
  if (is_total)
    return OrdersOf(RankOf(a.low), RankOf(a.high), RankOf(b.low),
                    RankOf(b.high));
  if (a.is_nan() || b.is_nan()) return kUnordered;
  const Bounded x = Flushable(type, a), y = Flushable(type, b);
  return OrdersOf(x.low, x.high, y.low, y.high);
}

int OrdersOf(const Type& type, bool is_total, const Element& a,
             const Element& b) {
  if (type.is_signed())
    return OrdersOf(a.integer, a.integer, b.integer, b.integer);
  if (type.is_integer())
    return OrdersOf<uint64_t>(a.integer, a.integer, b.integer, b.integer);
  const int real = OrdersOf(type, is_total, a.real, b.real);
  if (type.kind == NumberType::kFloat || (real & kEqual) == 0) return real;
  return (real & ~kEqual) | OrdersOf(type, is_total, a.imaginary, b.imaginary);
}

Element Truth(bool may_hold, bool may_not_hold) {
  return may_hold && may_not_hold ? Element::Unspecified(Cause::kRounding)
                                  : Element::OfInteger(may_hold);
}

Element FloatToInteger(const Type& to, const Bounded& a) {
  const double whole = std::trunc(a.low), last = std::trunc(a.high),
               limit = std::ldexp(1.0, to.bits - to.is_signed());
  if (a.is_nan() || whole >= limit || last < (to.is_signed() ? -limit : 0))
    return Element::Unspecified(Cause::kConversion);
  if (whole != last) return Element::Unspecified(Cause::kRounding);
  return Element::OfInteger(whole < 0 ? static_cast<int64_t>(whole)
                                      : to.Wrap(static_cast<uint64_t>(whole)));
}

Bounded IntegerToFloat(const Type& from, int64_t a) {
  const long double number =
      from.is_signed() ? static_cast<long double>(a)
                       : static_cast<long double>(static_cast<uint64_t>(a));
  const auto value = static_cast<double>(number);
  return {value, value > number ? std::nextafter(value, -HUGE_VAL) : value,
          value < number ? std::nextafter(value, HUGE_VAL) : value};
}

Element Converted(const Type& from, const Type& to, const Element& a) {
  if (to.kind == NumberType::kPred) {
    // The specification drops an imaginary part, and XLA looks at it.
    return Either(Compare(from, ~kEqual, false, a, {}),
                  Compare(from, ~kEqual, false, {a.real, {}, a.integer}, {}),
                  Cause::kConversion);
  }
  if (to.is_integer())
    return from.is_integer() ? Element::OfInteger(to.Wrap(a.integer))
                             : FloatToInteger(to, a.real);
  if (from.is_integer())
    return Element::OfReal(Rounded(to, IntegerToFloat(from, a.integer)));
  const auto part = [&](const Bounded& x) {
    return Rounded(to, Flushable(from, x));
  };
  return Element::OfComplex(part(a.real),
                            to.is_complex() ? part(a.imaginary) : Bounded());
}

}  // namespace

UnaryFunction FindUnary(absl::string_view opcode, const Type& type) {
  if (type.is_integer()) return FindIntegerUnary(opcode, type);
  if (type.is_complex()) return FindComplexUnary(opcode, type);
  if (opcode == "real") return [](const Element& a) { return a; };
  if (opcode == "imag")
    return
        [&type](const Element&) { return Element::OfReal(Rounded(type, {})); };
  if (opcode == "abs")
    return [](const Element& a) { return Element::OfReal(Abs(a.real)); };
  if (opcode == "negate") {
    return [&type](const Element& a) {
      return Element::OfReal(type.has_negative_zero
                                 ? Negate(a.real)
                                 : Rounded(type, Negate(a.real)));
    };
  }
  if (opcode == "is-finite")
    return [](const Element& a) {
      return Truth(a.real.low < HUGE_VAL && a.real.high > -HUGE_VAL,
                   !a.real.is_finite());
    };
  const RealFunction apply = FindRealFunction(opcode);
  if (apply == nullptr) return {};
  return [&type, apply](const Element& a) {
    return Element::OfReal(apply(type, a.real));
  };
}

BinaryFunction FindBinary(absl::string_view opcode, const Type& type) {
  if (type.is_integer()) return FindIntegerBinary(opcode, type);
  if (type.is_complex()) return FindComplexBinary(opcode, type);
  if (opcode == "complex")
    return [](const Element& a, const Element& b) {
      return Element::OfComplex(a.real, b.real);
    };
  static const auto& functions =
      *new std::map<absl::string_view, decltype(&Add)>{
          {"add", Add},          {"atan2", Atan2},
          {"divide", Divide},    {"maximum", Maximum},
          {"minimum", Minimum},  {"multiply", Multiply},
          {"power", Power},      {"remainder", Remainder},
          {"subtract", Subtract}};
  const auto found = functions.find(opcode);
  if (found == functions.end()) return {};
  return [&type, apply = found->second](const Element& a, const Element& b) {
    return Element::OfReal(apply(type, a.real, b.real));
  };
}

Element Compare(const Type& type, int orders, bool is_total, const Element& a,
                const Element& b) {
  const int possible = a.is_specified() && b.is_specified()
                           ? OrdersOf(type, is_total, a, b)
                           : ~0;
  return Truth((possible & orders) != 0, (possible & ~orders) != 0)
      .From(a)
      .From(b);
}

Element Convert(const Type& from, const Type& to, const Element& a) {
  return !a.is_specified() || &from == &to ? a : Converted(from, to, a).From(a);
}

}  // namespace hlofuzz::values
