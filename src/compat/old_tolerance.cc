#include "compat/old_tolerance.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "absl/strings/str_cat.h"
#include "base/text.h"

namespace hlofuzz::reference {
namespace {

using enum NumberType::Kind;

// The values of one element of an elementwise operation.
struct Element {
  Element(const Operation& operation, size_t i)
      : a(At(operation.operands.front(), i)),
        b(At(operation.operands.back(), i)),
        result(operation.results[0].elements[i]) {}

  static Number At(const Array& array, size_t i) {
    return array.elements[array.shape.rank() == 0 ? 0 : i];
  }

  Number a, b, result;
};

template <typename Holds>
bool ForSomeElement(const Operation& operation, Holds holds) {
  for (size_t i = 0; i < operation.results[0].elements.size(); ++i) {
    if (holds(Element(operation, i))) return true;
  }
  return false;
}

bool IsFinite(Number n) {
  return std::isfinite(n.real()) && std::isfinite(n.imag());
}

bool IsArithmetic(absl::string_view opcode) {
  return IsOneOf(opcode, {"add",    "subtract",     "multiply",
                          "divide", "convert",      "sqrt",
                          "power",  "atan2",        "rsqrt",
                          "cbrt",   "exponential",  "exponential-minus-one",
                          "log",    "log-plus-one", "logistic",
                          "tanh",   "sine",         "cosine",
                          "tan",    "erf",          "remainder"});
}

bool IsComplexArithmetic(const Operation& operation) {
  return operation.operands[0].shape.type->kind == kComplex &&
         (IsArithmetic(operation.opcode) ||
          IsOneOf(operation.opcode, {"abs", "sign"}));
}

bool IsSum(const Operation& operation) {
  return IsOneOf(operation.opcode, {"dot", "convolution"}) ||
         (operation.opcode == "scatter" &&
          IsOneOf(operation.combiners[0], {"add", "multiply"}));
}

Real TotalMagnitude(const Array& array) {
  Real total = 0;
  for (Number n : array.elements)
    total += std::abs(n.real()) + std::abs(n.imag());
  return total;
}

// No partial result of a sum of products exceeds it, in any order.
Real BoundOfSum(const Operation& sum) {
  const Real first = TotalMagnitude(sum.operands.front());
  const Real last = TotalMagnitude(sum.operands.back());
  if (sum.opcode != "scatter") return first * last;
  if (sum.combiners[0] == "add") return first + last;
  Real product = first;
  for (Number n : sum.operands.back().elements)
    product *= std::max<Real>(std::abs(n), 1);
  return product + last;
}

// Small whole numbers sum exactly, in any order.
bool SumsExactly(const Operation& sum) {
  for (const Array& operand : sum.operands) {
    for (Number n : operand.elements) {
      if (n != Number(std::trunc(n.real()), std::trunc(n.imag()))) return false;
    }
  }
  return BoundOfSum(sum) * sum.results[0].shape.type->epsilon() <= 1;
}

bool IsIdentity(absl::string_view combiner, const Array& initial) {
  const NumberType& type = *initial.shape.type;
  const Number value = initial.elements[0];
  const bool is_float = type.kind == kFloat;
  if (IsOneOf(combiner, {"add", "or", "xor"})) return value == Number(0);
  if (combiner == "multiply") return value == Number(1);
  if (combiner == "and")
    return value == Number(type.kind == kSigned ? -1 : type.highest());
  if (combiner == "maximum")
    return value == Number(is_float ? -HUGE_VALL : type.lowest());
  return combiner == "minimum" &&
         value == Number(is_float ? HUGE_VALL : type.highest());
}

bool DependsOnOrder(const Operation& operation) {
  const size_t count = operation.combiners.size();
  if (operation.opcode == "scatter") {
    const bool has_one_index = operation.operands[count].elements.size() == 1;
    const absl::string_view combiner = operation.combiners[0];
    return count > 1 || !(IsOneOf(combiner, {"add", "multiply", "maximum",
                                             "minimum", "and", "or", "xor"}) ||
                          (combiner == "second" && has_one_index));
  }
  for (size_t i = 0; i < count; ++i) {
    if (!IsIdentity(operation.combiners[i], operation.operands[count + i]))
      return true;
  }
  // The evaluator runs their callees out of sight.
  return IsOneOf(operation.opcode, {"map", "select-and-scatter"});
}

// The evaluator reads such an index as negative.
bool HasHugeIndex(const Operation& operation) {
  const absl::string_view opcode = operation.opcode;
  if (!IsOneOf(opcode,
               {"dynamic-slice", "dynamic-update-slice", "gather", "scatter"}))
    return false;
  const auto indices = absl::MakeSpan(operation.operands)
                           .subspan(opcode == "dynamic-update-slice" ? 2 : 1,
                                    opcode == "scatter" ? 1 : SIZE_MAX);
  return std::ranges::any_of(indices, [](const Array& array) {
    return std::ranges::any_of(array.elements,
                               [](Number n) { return n.real() > INT64_MAX; });
  });
}

// The true result, if the operation can overflow.
std::optional<Real> Unbounded(absl::string_view opcode, Real a, Real b) {
  if (opcode == "add") return a + b;
  if (opcode == "subtract") return a - b;
  if (opcode == "multiply") return a * b;
  if (opcode == "negate") return -a;
  if (opcode == "abs") return std::abs(a);
  // A negative power is a fraction, or a division by zero.
  if (opcode == "power") return b < 0 ? HUGE_VALL : std::pow(a, b);
  if (IsOneOf(opcode, {"divide", "remainder"})) return a / b;
  return std::nullopt;
}

bool IsExact(absl::string_view opcode, const Element& element) {
  const Real a = element.a.real(), b = element.b.real(),
             r = element.result.real();
  if (opcode == "add") return r - a == b && r - b == a;
  if (opcode == "subtract") return a - r == b && r + b == a;
  if (opcode == "multiply") return std::fma(a, b, -r) == 0;
  if (opcode == "divide") return std::fma(r, b, -a) == 0;
  if (opcode == "sqrt") return std::fma(r, r, -a) == 0;
  return opcode == "remainder" || (opcode == "convert" && r == a);
}

}  // namespace

bool IsUndefined(const Operation& operation) {
  if (operation.makes_promises || DependsOnOrder(operation) ||
      HasHugeIndex(operation))
    return true;
  if (operation.results.size() != 1 || operation.operands.empty()) return false;
  const absl::string_view opcode = operation.opcode;
  const NumberType& type = *operation.results[0].shape.type;
  const auto is_outside = [&](Real value) {
    return !(std::trunc(value) >= type.lowest() &&
             std::trunc(value) <= type.highest());
  };
  if (!type.is_integer()) return false;
  // The evaluator's convolution saturates where all else wraps around.
  if (IsSum(operation))
    return (type.kind == kSigned || opcode == "convolution") &&
           is_outside(BoundOfSum(operation));
  if (opcode == "convert") {
    return operation.operands[0].shape.type->is_inexact() &&
           ForSomeElement(operation, [&](const Element& e) {
             return is_outside(e.a.real());
           });
  }
  return Unbounded(opcode, 1, 1) &&
         ForSomeElement(operation, [&](const Element& e) {
           const Real value =
               Unbounded(opcode, e.a.real(), e.b.real()).value_or(0);
           return is_outside(value) &&
                  (type.kind == kSigned ||
                   IsOneOf(opcode, {"divide", "remainder"}));
         });
}

bool LeavesFloatRange(const Operation& operation) {
  if (operation.results.size() != 1 || operation.operands.empty()) return false;
  const absl::string_view opcode = operation.opcode;
  const NumberType& type = *operation.results[0].shape.type;
  if (!type.is_inexact()) return false;
  const auto is_tiny = [&](Number n) {
    return std::abs(n) < type.smallest_normal();
  };
  if (IsSum(operation)) return !(BoundOfSum(operation) <= type.highest());
  const bool is_complex = IsComplexArithmetic(operation);
  if (!is_complex && !IsArithmetic(opcode)) return false;
  return ForSomeElement(operation, [&](const Element& e) {
    const bool from_finite = IsFinite(e.a) && IsFinite(e.b);
    if (is_complex && !(from_finite && IsFinite(e.result))) return true;
    if (!from_finite) {
      return std::isnan(e.result.real()) && !std::isnan(e.a.real()) &&
             !std::isnan(e.b.real());
    }
    // A division may become a product with the reciprocal.
    if (opcode == "divide" && e.b != Number(0) &&
        (is_tiny(e.b) || is_tiny(Number(1) / e.b)))
      return true;
    // An infinity or a zero that comes of a zero is exact.
    if (e.a == Number(0) || e.b == Number(0)) return false;
    return std::isinf(e.result.real()) ||
           (is_tiny(e.result) &&
            !IsOneOf(opcode, {"add", "subtract", "log", "remainder"}));
  });
}

bool RoundOtherwise(Operation& operation, int64_t turn, int trial) {
  if (operation.results.size() != 1 || operation.operands.empty()) return false;
  const absl::string_view opcode = operation.opcode;
  Array& result = operation.results[0];
  const NumberType& type = *result.shape.type;
  const bool is_sum = IsSum(operation);
  const bool is_complex = IsComplexArithmetic(operation);
  const bool chooses =
      IsOneOf(opcode, {"maximum", "minimum", "clamp", "scatter"});
  if (!type.is_inexact() ||
      !(is_sum || is_complex || chooses || IsArithmetic(opcode)))
    return false;
  // The direction of rounding decides the sign of a sum that is zero.
  const bool zeros_vary =
      is_sum || is_complex || chooses || IsOneOf(opcode, {"add", "subtract"});
  const Real bound =
      is_sum && !SumsExactly(operation) ? BoundOfSum(operation) : 0;
  std::minstd_rand random(
      StableHash(absl::StrCat(turn, " ", trial / 2, " ", opcode)) >> 33);
  for (size_t i = 0; i < result.elements.size(); ++i) {
    Number& number = result.elements[i];
    Real scale = bound;
    if (!is_sum && !chooses) {
      const Element element(operation, i);
      if (is_complex || !IsExact(opcode, element)) scale = std::abs(number);
    }
    uint64_t bits = random();
    const auto moved = [&](Real part) {
      const Real sign = (bits + trial) % 2 == 0 ? 1 : -1;
      const Real units = 2 + (bits >> 1 & 255) / 128.0L;
      bits >>= 9;
      if (std::isnan(part) || (part == 0 && scale == 0 && zeros_vary))
        return std::copysign(part, sign);
      return scale > 0 && std::isfinite(scale)
                 ? part + sign * units * type.epsilon() * scale
                 : part;
    };
    number.real(moved(number.real()));
    if (type.kind == kComplex) number.imag(moved(number.imag()));
  }
  return true;
}

}  // namespace hlofuzz::reference
