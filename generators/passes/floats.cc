// Operations on floats that passes expand, widen or join.

#include <array>

#include "absl/strings/str_cat.h"
#include "generators/passes/families.h"

namespace hlofuzz {

Value ConvertToAnyOf(Scope& scope, const Value& x,
                     std::initializer_list<const char*> types) {
  return Convert(scope, x, FindNumberType(scope.sampler().Pick(types)));
}

Value AsFloats(Scope& scope, const Value& x) {
  return x.type->kind == NumberType::kFloat
             ? x
             : ConvertToAnyOf(scope, x, {"f32", "f32", "f64", "f16", "bf16"});
}

Result AddTotalOrder(Scope& scope, const Value& x) {
  const Value a = AsFloats(scope, x), b = scope.ObtainBeside(a);
  return scope.Emit("compare", {FindNumberType("pred"), a.dimensions}, {a, b},
                    {{"direction", scope.sampler().Pick(std::array{
                                       "LT", "LE", "GT", "GE", "EQ", "NE"})},
                     {"type", "TOTALORDER"}});
}

Result AddLogistic(Scope& scope, const Value& x) {
  const Value a = x.type->is_inexact() ? x : AsFloats(scope, x);
  return scope.Emit("logistic", a, {a});
}

// What follows is then mostly in that type.
Result AddLowPrecision(Scope& scope, const Value& x) {
  if (scope.sampler().Chance(35)) return AddNarrowType(scope, x);
  const NumberType* type = FindNumberType("bf16");
  if (x.type == type) return std::nullopt;
  return scope.sampler().Chance(50) ? Convert(scope, x, type)
                                    : scope.Obtain({type, x.dimensions});
}

Result AddConversionChain(Scope& scope, const Value& x) {
  Value last = x;
  for (int count = scope.sampler().Between(2, 3); count > 0; --count)
    last = ConvertToAnyOf(scope, last, {"f32", "bf16", "f16", "f64"});
  return last;
}

Result AddStochasticConversion(Scope& scope, const Value& x) {
  const Value a = AsFloats(scope, x);
  const Value random = scope.Obtain(
      {FindNumberType(absl::StrCat("u", a.type->bits)), a.dimensions});
  return scope.Emit("stochastic-convert",
                    {FindNumberType(scope.sampler().Pick(
                         std::array{"s32", "s8", "s16", "s64"})),
                     a.dimensions},
                    {a, random});
}

Result AddBatchNorm(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.rank() == 0 || x.size() == 0) return std::nullopt;
  const Value input = AsFloats(scope, x);
  const int along = sampler.Draw(x.rank());
  const ArrayShape features = {input.type, {x.dimensions[along]}};
  const auto any = [&] { return scope.Obtain(features).id; };
  const auto variance = [&] {
    return scope.Emit("abs", features, {scope.Obtain(features)}).id;
  };
  Instruction norm = {.attributes = {{"epsilon", sampler.Pick(std::array{
                                                     "0.25", "1", "0.001"})},
                                     {"feature_index", absl::StrCat(along)}}};
  const int kind = sampler.Draw(3);
  if (kind == 0) {
    norm.opcode = "batch-norm-inference";
    norm.operands = {input.id, any(), any(), any(), variance()};
    norm.shape = input.text();
    return scope.Offer(scope.Add(std::move(norm)), input);
  }
  norm.opcode = kind == 1 ? "batch-norm-training" : "batch-norm-grad";
  norm.operands = {input.id, any(), any()};
  if (kind == 2)
    norm.operands.insert(norm.operands.end(),
                         {variance(), scope.Obtain(input).id});
  const Shapes results = {input, features, features};
  norm.shape = TupleShapeOf(results);
  return scope.SomeElements(scope.Add(std::move(norm)), results);
}

}  // namespace hlofuzz
