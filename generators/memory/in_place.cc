// Operations whose results may, or must, take the memory of an operand.

#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "generators/memory/families.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {

Value UpdateFrom(Scope& scope, const Value& target, const Value& source) {
  Values operands = {target, source};
  if (target.size() > 0 && scope.sampler().Chance(70)) {
    const std::vector<std::string> firsts(target.rank(), "[0:1]");
    // It isn't offered, so that the arrays keep one shape.
    operands[1].id = scope.Add(
        {.operands = {source.id},
         .opcode = "slice",
         .shape = ArrayShape{target.type, Dimensions(target.rank(), 1)}.text(),
         .attributes = {
             {"slice", absl::StrCat("{", absl::StrJoin(firsts, ", "), "}")}}});
  }
  operands.resize(2 + target.rank(), scope.Scalar(FindNumberType("s32"), 1));
  return scope.Emit("dynamic-update-slice", target, operands);
}

Result AddUpdateInPlace(Scope& scope, const Value& x) {
  if (x.rank() == 0) return std::nullopt;
  const Value target = AnyOfShape(scope, x);
  return UpdateFrom(scope, target, AnyOfShape(scope, x));
}

Result AddAliasingCall(Scope& scope, const Value& x) {
  if (scope.is_pure()) return std::nullopt;
  const Values operands = WithOthersOfShape(scope, x, 2);
  const Attribute target = {"custom_call_target", Quoted("op")};
  if (operands.size() == 1 || scope.sampler().Chance(50)) {
    return scope.Emit(
        "custom-call", x, operands,
        {target,
         {"output_to_operand_aliasing",
          absl::StrCat("{{}: (", scope.sampler().Draw(operands.size()),
                       ", {})}")}});
  }
  const Shapes shapes(2, x);
  return scope.SomeElements(
      scope.Add({.operands = {operands[0].id, operands[1].id},
                 .opcode = "custom-call",
                 .shape = TupleShapeOf(shapes),
                 .attributes = {target,
                                {"output_to_operand_aliasing",
                                 "{{0}: (1, {}), {1}: (0, {})}"}}}),
      shapes);
}

Result AddAlias(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (scope.is_pure()) return std::nullopt;
  if (sampler.Chance(60))
    return scope.Emit(
        sampler.Pick(std::array{"bitcast", "bitcast", "opt-barrier", "copy"}),
        x, {x});
  const Values elements = WithOthersOfShape(scope, x, 2);
  const Shapes shapes(elements.size(), x);
  return scope.SomeElements(
      scope.Add({.operands = {scope.Tuple(elements)},
                 .opcode = sampler.Chance(70) ? "opt-barrier" : "copy",
                 .shape = TupleShapeOf(shapes)}),
      shapes);
}

}  // namespace hlofuzz
