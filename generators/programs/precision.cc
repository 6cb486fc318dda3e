// Operations that change how many bits an element has.

#include "absl/strings/str_cat.h"
#include "generators/programs/scope.h"

namespace hlofuzz {

Result AddReducePrecision(Scope& scope, const Value& x) {
  if (x.type->kind != NumberType::kFloat) return std::nullopt;
  return scope.Emit(
      "reduce-precision", x, {x},
      {{"exponent_bits",
        absl::StrCat(scope.sampler().Pick(std::array{8, 5, 4, 3, 2, 11}))},
       {"mantissa_bits",
        absl::StrCat(scope.sampler().Pick(std::array{7, 10, 1, 2, 3, 23}))}});
}

Result AddOtherWidth(Scope& scope, const Value& x) {
  const auto has_bits = [](const NumberType* type) {
    return type->kind != NumberType::kPred &&
           type->kind != NumberType::kComplex;
  };
  const NumberType* type =
      &AllNumberTypes()[scope.sampler().Draw(AllNumberTypes().size())];
  if (!has_bits(x.type) || !has_bits(type) || type->bits == x.type->bits)
    return std::nullopt;
  ArrayShape shape = {type, x.dimensions};
  if (type->bits < x.type->bits) {
    shape.dimensions.push_back(x.type->bits / type->bits);
  } else if (x.rank() > 0 && x.dimensions.back() == type->bits / x.type->bits) {
    shape.dimensions.pop_back();
  } else {
    return std::nullopt;
  }
  if (shape.rank() > scope.most_rank() || shape.size() > scope.most_elements())
    return std::nullopt;
  return scope.Emit("bitcast-convert", shape, {x});
}

// The narrow arrays aren't offered, since most operations don't take them.
Result AddNarrowType(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  const ArrayShape narrow = {
      &NarrowNumberTypes()[sampler.Draw(NarrowNumberTypes().size())],
      x.dimensions};
  if (x.type->kind == NumberType::kComplex || narrow.type->bits == 1)
    return std::nullopt;
  const auto add = [&](const char* opcode, IdList operands) {
    return scope.Add({.operands = std::move(operands),
                      .opcode = opcode,
                      .shape = narrow.text()});
  };
  InstructionId result = add("convert", {x.id});
  if (sampler.Chance(60)) {
    const InstructionId other = add("convert", {scope.ObtainBeside(x).id});
    result = add(sampler.Pick(std::array{"add", "subtract", "multiply",
                                         "maximum", "minimum"}),
                 {result, other});
  }
  return scope.Emit("convert", x, {{narrow, result}});
}

}  // namespace hlofuzz
