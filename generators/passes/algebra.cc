// Dots, convolutions and triangular matrices, in the forms that passes look
// for.

#include <array>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "generators/compile/families.h"
#include "generators/passes/families.h"

namespace hlofuzz {

namespace {

Result AddContraction(Scope& scope, const Value& x) {
  return scope.sampler().Chance(30) ? AddConvolution(scope, x)
                                    : AddDot(scope, x);
}

// Matrices that are solved in a float or complex type of 32 bits or more.
ArrayShape DrawSquares(Scope& scope) {
  Sampler& sampler = scope.sampler();
  const int64_t size = sampler.Between(1, 5);
  ArrayShape shape = {
      FindNumberType(sampler.Pick(std::array{"f32", "f32", "f64", "c64"})),
      {size, size}};
  if (sampler.Chance(30))
    shape.dimensions.insert(shape.dimensions.begin(), sampler.Between(1, 2));
  return shape;
}

}  // namespace

// Its result has another type than its operands.
Result AddMixedContraction(Scope& scope, const Value& x) {
  const bool is_float = scope.sampler().Chance(50);
  const Result plain = AddContraction(
      scope, is_float ? ConvertToAnyOf(scope, x, {"bf16", "f16", "f32", "f64"})
                      : ConvertToAnyOf(scope, x, {"s8", "s16", "s32"}));
  if (!plain) return std::nullopt;
  const ArrayShape shape = {FindNumberType(scope.sampler().Pick(
                                is_float ? std::array{"f32", "f16", "bf16"}
                                         : std::array{"s32", "s16", "s8"})),
                            plain->dimensions};
  Instruction mixed = scope.module()[plain->id];
  mixed.shape = shape.text();
  return scope.Offer(scope.Add(std::move(mixed)), shape);
}

Result AddHalfContraction(Scope& scope, const Value& x) {
  return AddContraction(scope, Convert(scope, x, FindNumberType("f16")));
}

Result AddTransposedContraction(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  const Value source =
      x.rank() >= 2
          ? x
          : scope.Obtain({x.type, {scope.DrawSize(), scope.DrawSize()}});
  if (sampler.Chance(30))
    return AddContraction(scope, *AddTranspose(scope, source));
  Dimensions order(source.rank());
  std::iota(order.begin(), order.end(), 0);
  std::swap(order.rbegin()[0], order.rbegin()[1]);
  ArrayShape shape = source;
  std::swap(shape.dimensions.rbegin()[0], shape.dimensions.rbegin()[1]);
  return AddContraction(scope, scope.Emit("transpose", shape, {source},
                                          {{"dimensions", ListOf(order)}}));
}

// Its batch dimensions come first, and one or more have the size 1.
Result AddDotOfOneBatch(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.type->kind == NumberType::kPred) return std::nullopt;
  Dimensions batch = {1};
  if (sampler.Chance(50))
    batch.insert(batch.begin() + sampler.Draw(2), sampler.Between(1, 2));
  const Dimensions numbers = DimensionsBut(std::ssize(batch), -1);
  const int64_t depth = sampler.Between(1, 4);
  ArrayShape result = {x.type, batch};
  Values operands;
  Attributes attributes;
  for (const char* side : {"lhs", "rhs"}) {
    Dimensions sizes = batch;
    if (sampler.Chance(80))
      sizes.push_back(result.dimensions.emplace_back(sampler.Between(1, 3)));
    const int contracted =
        sampler.Between(std::ssize(batch), std::ssize(sizes));
    sizes.insert(sizes.begin() + contracted, depth);
    operands.push_back(scope.Obtain({x.type, sizes}));
    attributes.push_back({absl::StrCat(side, "_batch_dims"), ListOf(numbers)});
    attributes.push_back(
        {absl::StrCat(side, "_contracting_dims"), ListOf({contracted})});
  }
  return scope.Emit("dot", result, operands, std::move(attributes));
}

Result AddFactorization(Scope& scope, const Value&) {
  if (scope.depth() > 0) return std::nullopt;
  const ArrayShape shape = DrawSquares(scope);
  const Value matrices = DrawMatrices(scope, shape);
  return scope.Emit("cholesky", shape, {matrices},
                    {{"lower", scope.sampler().Chance(50) ? "true" : "false"}});
}

Result AddTriangularSystem(Scope& scope, const Value&) {
  if (scope.depth() > 0) return std::nullopt;
  ArrayShape shape = DrawSquares(scope);
  shape.dimensions.back() = scope.sampler().Between(1, 4);
  return AddSolve(scope, scope.Obtain(shape));
}

}  // namespace hlofuzz
