// Fusions whose results may, or must not, take the memory of an operand.

#include "absl/strings/str_cat.h"
#include "generators/memory/families.h"
#include "hlo/graph.h"

namespace hlofuzz {

namespace {

Value Reversed(Scope& scope, const Value& x) {
  return scope.Emit("reverse", x, {x},
                    {{"dimensions", x.rank() == 0 ? "{}" : "{0}"}});
}

const char* JoinOf(const Value& x) {
  return x.type->kind == NumberType::kPred ? "or" : "add";
}

// The results are elementwise, moved or updated.
Values LoopOver(Scope& fused, const Values& parameters) {
  Sampler& sampler = fused.sampler();
  const Value& x = parameters[0];
  Values results;
  // The verifier wants every parameter used.
  for (const Value& parameter : parameters) {
    const int kind = static_cast<int>(sampler.Draw(4));
    const Value other = sampler.Pick(parameters);
    const Value made =
        kind == 0 ? UpdateFrom(fused, parameter, other)
                  : fused.Emit(JoinOf(x), x,
                               {other, kind == 1 ? Reversed(fused, parameter)
                                                 : parameter});
    if (results.empty() || sampler.Chance(40)) {
      results.push_back(made);
    } else {
      results.back() = fused.Emit(JoinOf(x), x, {results.back(), made});
    }
  }
  // Each updated array has a parameter of its own, and nothing else reads that:
  // back ends form no other fusions with an update for a result.
  const std::vector<int32_t> uses = UseCounts(fused.module());
  for (Value& result : results) {
    const Instruction& made = fused.module()[result.id];
    if (made.opcode == "dynamic-update-slice" && uses[made.operands[0]] > 1)
      result = fused.Emit(JoinOf(x), x, {result, result});
  }
  return results;
}

// A dot of square matrices, to which one of them is added.
Values DotAndAdd(Scope& fused, const Values& parameters) {
  const Value& x = parameters[0];
  Values sum = {
      fused.Emit(
          "dot", x, {x, parameters[parameters.size() > 2 ? 1 : 0]},
          {{"lhs_contracting_dims", "{1}"}, {"rhs_contracting_dims", "{0}"}}),
      parameters.back()};
  if (fused.sampler().Chance(50)) std::swap(sum[0], sum[1]);
  return {fused.Emit("add", x, sum)};
}

// A horizontal fusion: vectors are joined and cut apart, mostly at the joints.
Values SideBySide(Scope& fused, const Values& parameters) {
  Sampler& sampler = fused.sampler();
  const Value& x = parameters[0];
  const int count = static_cast<int>(parameters.size());
  Values parts, results;
  for (const Value& parameter : parameters) {
    const Value other = sampler.Chance(25) ? Reversed(fused, parameter)
                                           : sampler.Pick(parameters);
    parts.push_back(fused.Emit(JoinOf(x), x, {parameter, other}));
  }
  const Value joined = fused.Emit("concatenate", {x.type, {count * x.size()}},
                                  parts, {{"dimensions", "{0}"}});
  for (int i = 0; i < count; ++i) {
    const int64_t start = sampler.Chance(85)
                              ? i * x.size()
                              : sampler.Draw((count - 1) * x.size() + 1);
    results.insert(
        results.begin() + sampler.Draw(i + 1),
        fused.Emit("slice", x, {joined},
                   {{"slice",
                     absl::StrCat("{[", start, ":", start + x.size(), "]}")}}));
  }
  return results;
}

}  // namespace

// One operand may come twice.
Result AddSharingFusion(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (scope.is_pure() || x.rank() == 0) return std::nullopt;
  const Values operands = WithOthersOfShape(scope, x, 2);
  Scope fused(scope, Scope::Role::kPure);
  Values parameters;
  for (size_t i = 0; i < operands.size(); ++i)
    parameters.push_back(fused.Parameter(x));
  const bool is_special = x.size() > 0 && sampler.Chance(35),
             is_horizontal = is_special && x.rank() == 1,
             has_dot = is_special && x.rank() == 2 &&
                       x.dimensions[0] == x.dimensions[1] &&
                       x.type->kind != NumberType::kPred;
  const Values results = (is_horizontal ? SideBySide
                          : has_dot     ? DotAndAdd
                                        : LoopOver)(fused, parameters);
  fused.Finish(results.size() == 1 ? results[0].id : fused.Tuple(results));
  scope.module().computations[fused.id()].is_fusion = true;
  const Shapes shapes(results.size(), x);
  Instruction fusion = {
      .opcode = "fusion",
      .shape = results.size() == 1 ? x.text() : TupleShapeOf(shapes),
      .callees = {{"calls", fused.id()}},
      .attributes = {{"kind", is_horizontal ? "kInput"
                              : has_dot     ? "kOutput"
                                            : "kLoop"}}};
  for (const Value& operand : operands) fusion.operands.push_back(operand.id);
  const InstructionId id = scope.Add(std::move(fusion));
  return results.size() == 1 ? scope.Offer(id, x)
                             : scope.SomeElements(id, shapes);
}

}  // namespace hlofuzz
