// Operations that a compiler expands into many others.

#include "generators/compile/families.h"

namespace hlofuzz {

Value DrawMatrices(Scope& scope, const ArrayShape& shape) {
  const ArrayShape places = {FindNumberType("s32"), shape.dimensions};
  const auto iota = [&](int from_end) {
    return scope.Emit(
        "iota", places, {},
        {{"iota_dimension", absl::StrCat(shape.rank() - from_end)}});
  };
  const Values axes = {iota(1), iota(2)};
  const Value on_diagonal =
      scope.Emit("compare", {FindNumberType("pred"), shape.dimensions}, axes,
                 {{"direction", "EQ"}});
  const Values choices = {on_diagonal, scope.Uniform(shape, 64),
                          scope.Obtain(shape)};
  return scope.Emit("select", shape, choices);
}

Result AddSolve(Scope& scope, const Value& x) {
  constexpr int64_t kLargestMatrix = 20;
  Sampler& sampler = scope.sampler();
  if (x.rank() < 2 || !x.type->is_inexact() || x.type->bits < 32)
    return std::nullopt;
  const bool is_left = sampler.Chance(50);
  ArrayShape square = x;
  const int64_t size = x.dimensions.rbegin()[is_left ? 1 : 0];
  square.dimensions.rbegin()[0] = square.dimensions.rbegin()[1] = size;
  if (size > kLargestMatrix || square.size() > scope.most_elements() ||
      !scope.Affords(10 * size * x.size()))
    return std::nullopt;
  Value matrices = DrawMatrices(scope, square);
  const auto flag = [](bool is_set) { return is_set ? "true" : "false"; };
  const Attribute lower = {"lower", flag(sampler.Chance(50))};
  if (sampler.Chance(25))
    matrices = scope.Emit("cholesky", square, {matrices}, {lower});
  return scope.Emit(
      "triangular-solve", x, {matrices, x},
      {{"left_side", flag(is_left)},
       lower,
       {"unit_diagonal", flag(sampler.Chance(30))},
       {"transpose_a",
        sampler.Pick(std::array{"NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"})}});
}

Result AddSpecialFunction(Scope& scope, const Value& x) {
  if (x.type->kind == NumberType::kComplex) return scope.Emit("sign", x, {x});
  if (x.type->kind != NumberType::kFloat) return std::nullopt;
  return scope.Emit(
      scope.sampler().Pick(std::array{"acos", "acosh", "asin", "asinh", "atanh",
                                      "cosh", "sinh"}),
      x, {x});
}

Result AddRandomBits(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (scope.is_pure() || !scope.Affords(100 * x.size())) return std::nullopt;
  const bool is_philox = sampler.Chance(50);
  const Shapes results = {
      {FindNumberType("u64"), {is_philox ? sampler.Between(2, 3) : 2}},
      {FindNumberType(sampler.Pick(std::array{"u32", "u64", "u16", "u8"})),
       x.dimensions}};
  return scope.SomeElements(
      scope.Add({.operands = {scope.Obtain(results[0]).id},
                 .opcode = "rng-bit-generator",
                 .shape = TupleShapeOf(results),
                 .attributes = {{"algorithm",
                                 is_philox ? "rng_philox" : "rng_three_fry"}}}),
      results);
}

}  // namespace hlofuzz
