// Operations that make each element from those at the same index.

#include <utility>

#include "base/text.h"
#include "reference/values/numbers/functions.h"
#include "reference/values/numbers/scalars.h"
#include "reference/values/op.h"

namespace hlofuzz::values {

namespace {

// `apply` takes an element of each operand. An operand may be a scalar.
template <int kOperands, typename Apply>
Value Elementwise(const Op& op, const Type& type, const Index& sizes,
                  Apply apply) {
  Require(op.operand_count() == kOperands, "it has another number of operands");
  const Shape shape = op.Result(type, sizes);
  absl::InlinedVector<Tensor, kOperands> operands;
  for (int i = 0; i < kOperands; ++i) {
    const Tensor& operand = op.operand(i);
    if (operand.sizes() == sizes) {
      operands.push_back(operand);
    } else if (operand.sizes().empty()) {
      operands.emplace_back(shape, operand.scalar());
    } else {
      operands.push_back(
          op.Build(shape, [&](const Index& index) { return operand[index]; }));
    }
  }
  const auto element_at = [&]<size_t... kIs>(int64_t position,
                                             std::index_sequence<kIs...>) {
    return apply(operands[kIs].at(position)...);
  };
  constexpr auto kEach = std::make_index_sequence<kOperands>();
  if (std::ranges::all_of(operands, &Tensor::is_uniform))
    return {Tensor(shape, element_at(0, kEach))};
  std::vector<Element> elements = op.context.Allocate(shape.count());
  for (int64_t position = 0, count = shape.count(); position < count;
       ++position)
    elements.push_back(element_at(position, kEach));
  return {Tensor(shape, std::move(elements))};
}

const Type& Predicate() {
  static const Type& type = *FindType("pred");
  return type;
}

Value Comparison(const Op& op) {
  static const auto& directions = *new std::map<absl::string_view, int>{
      {"EQ", kEqual},         {"NE", ~kEqual},  {"LT", kLess},
      {"LE", kLess | kEqual}, {"GT", kGreater}, {"GE", kGreater | kEqual}};
  const int orders = directions.at(op.Text("direction"));
  const bool is_total =
      op.Text("type") == "TOTALORDER" || op.Text("order") == "TOTAL";
  const Type& type = op.TypeOf(0, 2);
  // Whatever rounding has made of a number, it equals itself.
  if (op.instruction.operands[0] == op.instruction.operands[1]) {
    return Elementwise<2>(
        op, Predicate(), op.SizesOf(0, 2),
        [&](const Element& a, const Element&) {
          const int found =
              is_total || !(a.real.is_nan() || a.imaginary.is_nan())
                  ? kEqual
                  : kUnordered;
          return a.is_specified()
                     ? Element::OfInteger((found & orders) != 0).From(a)
                     : a;
        });
  }
  return Elementwise<2>(op, Predicate(), op.SizesOf(0, 2),
                        [&](const Element& a, const Element& b) {
                          return Compare(type, orders, is_total, a, b);
                        });
}

Value Select(const Op& op) {
  Require(&op.operand(0).type() == &Predicate(), "it needs predicates");
  return Elementwise<3>(
      op, op.TypeOf(1, 2),
      op.operand(0).sizes().empty() ? op.SizesOf(1, 2) : op.SizesOf(0, 3),
      [](const Element& choice, const Element& a, const Element& b) {
        Element chosen = choice.is_specified() ? choice.integer != 0 ? a : b
                                               : Either(a, b, choice.cause);
        chosen.has_overflowed |= choice.has_overflowed;
        return chosen;
      });
}

Value Clamp(const Op& op) {
  const Type& type = op.TypeOf(0, 3);
  const BinaryFunction maximum = FindBinary("maximum", type),
                       minimum = FindBinary("minimum", type);
  return Elementwise<3>(
      op, type, op.operand(1).sizes(),
      [&](const Element& low, const Element& a, const Element& high) {
        return minimum(maximum(low, a), high);
      });
}

// The bounds of a product hold it unrounded too, since XLA may always fuse one.
Value FusedMultiplyAdd(const Op& op) {
  const Type& type = op.TypeOf(0, 3);
  const BinaryFunction multiply = FindBinary("multiply", type),
                       add = FindBinary("add", type);
  return Elementwise<3>(
      op, type, op.SizesOf(0, 3),
      [&](const Element& a, const Element& b, const Element& c) {
        return add(multiply(a, b), c);
      });
}

Value Conversion(const Op& op) {
  const Type &from = op.operand(0).type(), &to = op.type();
  return Elementwise<1>(op, to, op.operand(0).sizes(),
                        [&](const Element& a) { return Convert(from, to, a); });
}

Value ReducePrecision(const Op& op) {
  const Type& type = op.operand(0).type();
  if (type.kind != NumberType::kFloat || !type.has_infinity)
    throw Uninterpreted();
  const auto bits = [&](const char* key, int64_t least, int64_t most) {
    return static_cast<int>(std::clamp(op.Number(key), least, most));
  };
  const int most_exponent = (1 << (bits("exponent_bits", 1, 11) - 1)) - 1;
  Type rounding = type;
  rounding.epsilon =
      std::max(type.epsilon, std::ldexp(1.0, -bits("mantissa_bits", 0, 52)));
  rounding.largest =
      std::min(type.largest, std::ldexp(2 - rounding.epsilon, most_exponent));
  // With fewer exponents than its type, it has no subnormals.
  const double smallest = std::ldexp(1.0, 1 - most_exponent);
  const auto reduced = [&](const Type& by, const Bounded& a) {
    return ApplyExactly(a, [&](double x) {
      x = by.RoundToNearest(x);
      return smallest > type.smallest_normal && std::abs(x) < smallest
                 ? std::copysign(0, x)
                 : x;
    });
  };
  // A subnormal's digits may be counted from its first one, or from the point.
  Type normalized = rounding;
  normalized.smallest_normal =
      std::max(type.smallest_normal * type.epsilon, 0x1p-1022);
  // With no mantissa, no tie has an even side.
  if (rounding.epsilon == 1) throw Uninterpreted();
  return Elementwise<1>(op, type, op.operand(0).sizes(), [&](const Element& a) {
    return Element::OfReal(Hull(reduced(rounding, Flushable(type, a.real)),
                                reduced(normalized, a.real)))
        .From(a);
  });
}

// Null if it is that of the operands.
const Type* OtherResultType(absl::string_view opcode, const Type& operand) {
  if (opcode == "is-finite") return &Predicate();
  if (opcode == "complex") return FindType(operand.bits == 64 ? "c128" : "c64");
  return IsOneOf(opcode, {"abs", "real", "imag"}) ? &operand.part() : nullptr;
}

// Floats of different widths may meet, and be rounded to any of them anywhere.
Value InMixedPrecision(const Op& op, const Type& first, const Type& last,
                       const Type& result) {
  const auto rounded = [&](Element a) {
    for (const Type* type : {&first, &last, &result})
      a = Element::OfReal(Rounded(*type, a.real)).From(a);
    return a;
  };
  const Type& coarsest =
      *std::ranges::max({&first, &last, &result}, {}, &Type::epsilon);
  if (const BinaryFunction apply = FindBinary(op.instruction.opcode, coarsest))
    return Elementwise<2>(op, result, op.SizesOf(0, 2),
                          [&](const Element& a, const Element& b) {
                            return rounded(apply(rounded(a), rounded(b)));
                          });
  const UnaryFunction apply = FindUnary(op.instruction.opcode, coarsest);
  return Elementwise<1>(
      op, result, op.operand(0).sizes(),
      [&](const Element& a) { return rounded(apply(rounded(a))); });
}

}  // namespace

Handlers ElementwiseHandlers() {
  return {{"clamp", Clamp},
          {"compare", Comparison},
          {"convert", Conversion},
          {"fma", FusedMultiplyAdd},
          {"reduce-precision", ReducePrecision},
          {"select", Select}};
}

Value ApplyUnaryOrBinary(const Op& op) {
  const std::string& opcode = op.instruction.opcode;
  if (op.operand_count() == 0 || op.value(0).size() != 1 ||
      op.value(0)[0].shape().is_token())
    throw Uninterpreted();
  const Type& type = op.value(0)[0].type();
  const BinaryFunction binary = FindBinary(opcode, type);
  const UnaryFunction unary = FindUnary(opcode, type);
  if (!binary && !unary) throw Uninterpreted();
  const Type &last = op.operand(op.operand_count() - 1).type(),
             &result = op.type();
  if (type.kind == NumberType::kFloat && last.kind == type.kind &&
      result.kind == type.kind && (&last != &type || &result != &type))
    return InMixedPrecision(op, type, last, result);
  const Type* other = OtherResultType(opcode, op.TypeOf(0, op.operand_count()));
  const Type& given = other != nullptr ? *other : type;
  return binary ? Elementwise<2>(op, given, op.SizesOf(0, 2), std::cref(binary))
                : Elementwise<1>(op, given, op.operand(0).sizes(),
                                 std::cref(unary));
}

}  // namespace hlofuzz::values
