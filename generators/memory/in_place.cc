// Operations whose results may, or must, take the memory of an operand.

#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "generators/memory/families.h"
#include "hlo/graph.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {

namespace {

Value Reversed(Scope& scope, const Value& x) {
  return scope.Emit("reverse", x, {x},
                    {{"dimensions", x.rank() == 0 ? "{}" : "{0}"}});
}

}  // namespace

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

// Its results are elementwise, moved or updated, and one operand may come
// twice.
Result AddSharingFusion(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (scope.is_pure() || x.rank() == 0) return std::nullopt;
  const Values operands = WithOthersOfShape(scope, x, 2);
  Scope fused(scope, Scope::Role::kPure);
  Values parameters, results;
  for (size_t i = 0; i < operands.size(); ++i)
    parameters.push_back(fused.Parameter(x));
  const char* join = x.type->kind == NumberType::kPred ? "or" : "add";
  // The verifier wants every parameter used.
  for (const Value& parameter : parameters) {
    const int kind = static_cast<int>(sampler.Draw(4));
    const Value other = sampler.Pick(parameters);
    const Value made =
        kind == 0 ? UpdateFrom(fused, parameter, other)
                  : fused.Emit(join, x,
                               {other, kind == 1 ? Reversed(fused, parameter)
                                                 : parameter});
    if (results.empty() || sampler.Chance(40)) {
      results.push_back(made);
    } else {
      results.back() = fused.Emit(join, x, {results.back(), made});
    }
  }
  // Each updated array has a parameter of its own, and nothing else reads that:
  // back ends form no other fusions with an update for a result.
  const std::vector<int32_t> uses = UseCounts(scope.module());
  for (Value& result : results) {
    const Instruction& made = scope.module()[result.id];
    if (made.opcode == "dynamic-update-slice" && uses[made.operands[0]] > 1)
      result = fused.Emit(join, x, {result, result});
  }
  fused.Finish(results.size() == 1 ? results[0].id : fused.Tuple(results));
  scope.module().computations[fused.id()].is_fusion = true;
  const Shapes shapes(results.size(), x);
  Instruction fusion = {
      .opcode = "fusion",
      .shape = results.size() == 1 ? x.text() : TupleShapeOf(shapes),
      .callees = {{"calls", fused.id()}},
      .attributes = {{"kind", "kLoop"}}};
  for (const Value& operand : operands) fusion.operands.push_back(operand.id);
  const InstructionId id = scope.Add(std::move(fusion));
  return results.size() == 1 ? scope.Offer(id, x)
                             : scope.SomeElements(id, shapes);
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
