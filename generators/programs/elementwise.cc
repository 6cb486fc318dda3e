// Elementwise operations, comparisons, choices and conversions.

#include "generators/programs/numbers.h"
#include "generators/programs/scope.h"

namespace hlofuzz {
namespace {

using enum NumberType::Kind;
using Opcodes = std::vector<const char*>;

const Opcodes& UnaryOpcodes(NumberType::Kind kind) {
  static const auto& by_kind = *new std::array<Opcodes, 5>{
      Opcodes{"not", "copy"},
      {"negate", "not", "abs", "sign", "negate", "abs", "popcnt",
       "count-leading-zeros", "copy"},
      {"not", "negate", "popcnt", "count-leading-zeros", "copy"},
      {"negate",
       "abs",
       "sign",
       "floor",
       "ceil",
       "round-nearest-afz",
       "round-nearest-even",
       "sqrt",
       "rsqrt",
       "cbrt",
       "exponential",
       "exponential-minus-one",
       "log",
       "log-plus-one",
       "logistic",
       "tanh",
       "sine",
       "cosine",
       "negate",
       "abs",
       "sqrt",
       "rsqrt",
       "exponential",
       "log",
       "real",
       "imag",
       "copy"},
      {"negate", "exponential", "log", "sqrt", "rsqrt", "copy"}};
  return by_kind[kind];
}

const Opcodes& BinaryOpcodes(NumberType::Kind kind) {
  static const auto& integers = *new Opcodes{"add",
                                             "subtract",
                                             "multiply",
                                             "divide",
                                             "remainder",
                                             "maximum",
                                             "minimum",
                                             "add",
                                             "multiply",
                                             "and",
                                             "or",
                                             "xor",
                                             "shift-left",
                                             "shift-right-arithmetic",
                                             "shift-right-logical",
                                             "power"};
  static const auto& by_kind = *new std::array<Opcodes, 5>{
      Opcodes{"and", "or", "xor"},
      integers,
      integers,
      {"add", "subtract", "multiply", "divide", "maximum", "minimum", "add",
       "multiply", "divide", "power", "remainder", "atan2"},
      {"add", "subtract", "multiply", "divide", "power"}};
  return by_kind[kind];
}

ArrayShape As(const char* type, const ArrayShape& shape) {
  return {FindNumberType(type), shape.dimensions};
}

ArrayShape PartOf(const ArrayShape& complex) {
  return As(complex.type->bits == 64 ? "f32" : "f64", complex);
}

// Rewrites look for constants on either side.
Value OtherOperand(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (!sampler.Chance(35)) return scope.Obtain(x);
  if (x.rank() == 0 || sampler.Chance(35)) return scope.AnyConstant(x);
  return scope.Emit("broadcast", x,
                    {scope.Constant(DrawConstant({x.type}, sampler))},
                    {{"dimensions", "{}"}});
}

Value Compare(Scope& scope, Value x, Value y) {
  static constexpr const char* kDirections[] = {"EQ", "NE", "LT",
                                                "LE", "GT", "GE"};
  Sampler& sampler = scope.sampler();
  Attributes attributes = {
      {"direction",
       kDirections[sampler.Draw(x.type->kind == kComplex ? 2 : 6)]}};
  if (x.type->kind == kFloat && sampler.Chance(25))
    attributes.push_back({"type", "TOTALORDER"});
  if (sampler.Chance(25)) std::swap(x, y);
  return scope.Emit("compare", As("pred", x), {x, y}, std::move(attributes));
}

}  // namespace

Result AddUnary(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.type->kind == kComplex && sampler.Chance(10)) {
    Values parts = {scope.Emit("real", PartOf(x), {x}),
                    scope.Emit("imag", PartOf(x),
                               {sampler.Chance(30) ? scope.Obtain(x) : x})};
    if (sampler.Chance(20)) std::swap(parts[0], parts[1]);
    return scope.Emit("complex", x, parts);
  }
  if (x.type->kind == kComplex && sampler.Chance(50)) {
    return scope.Emit(sampler.Pick(std::array{"real", "imag", "abs"}),
                      PartOf(x), {x});
  }
  if (x.type->kind == kFloat && sampler.Chance(4))
    return scope.Emit("is-finite", As("pred", x), {x});
  return scope.Emit(sampler.Pick(UnaryOpcodes(x.type->kind)), x, {x});
}

Value Combine(Scope& scope, const Value& x, const Value& y) {
  Sampler& sampler = scope.sampler();
  if (sampler.Chance(8)) return Compare(scope, x, y);
  if (x.type->kind == kFloat && x.type->bits >= 32 && sampler.Chance(3)) {
    return scope.Emit("complex", As(x.type->bits == 32 ? "c64" : "c128", x),
                      {x, y});
  }
  const char* opcode = sampler.Pick(BinaryOpcodes(x.type->kind));
  return scope.Emit(opcode, x,
                    sampler.Chance(25) ? Values{y, x} : Values{x, y});
}

Result AddBinary(Scope& scope, const Value& x) {
  return Combine(scope, x, OtherOperand(scope, x));
}

Result AddComparison(Scope& scope, const Value& x) {
  Value first = Compare(scope, x, OtherOperand(scope, x));
  if (!scope.sampler().Chance(25)) return first;
  // A test of a range.
  return Combine(scope, first, Compare(scope, x, OtherOperand(scope, x)));
}

Result AddChoice(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.type->kind == kPred && sampler.Chance(60)) {
    const Value first = scope.Obtain({scope.DrawType(), x.dimensions});
    return scope.Emit("select", first, {x, first, OtherOperand(scope, first)});
  }
  const Value y = OtherOperand(scope, x);
  if (x.type->kind != kComplex && x.type->kind != kPred && sampler.Chance(40)) {
    return scope.Emit("clamp", x, {y, x, OtherOperand(scope, x)});
  }
  const Value condition =
      sampler.Chance(60) ? Compare(scope, x, y) : scope.Obtain(As("pred", x));
  return scope.Emit(
      "select", x,
      sampler.Chance(50) ? Values{condition, y, x} : Values{condition, x, y});
}

Value Convert(Scope& scope, Value x, const NumberType* type) {
  if (x.type->kind == kComplex && type->kind != kComplex)
    x = scope.Emit("real", PartOf(x), {x});
  return x.type == type ? x : scope.Emit("convert", {type, x.dimensions}, {x});
}

Result AddConversion(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  const NumberType* type =
      sampler.Chance(40)
          ? &AllNumberTypes()[sampler.Draw(AllNumberTypes().size())]
          : scope.DrawType();
  const bool keeps_bits = type->bits == x.type->bits && type->kind != kPred &&
                          type->kind != kComplex && x.type->kind != kComplex;
  if (keeps_bits && sampler.Chance(30))
    return scope.Emit("bitcast-convert", {type, x.dimensions}, {x});
  if (type == x.type) return scope.Emit("convert", x, {x});
  const Value converted = Convert(scope, x, type);
  return sampler.Chance(25) ? Convert(scope, converted, x.type) : converted;
}

}  // namespace hlofuzz
