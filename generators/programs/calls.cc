// Tuples, calls, fusions and conditionals.

#include "generators/programs/scope.h"
#include "hlo/graph.h"
#include "hlo/shape.h"

namespace hlofuzz {
namespace {

constexpr int kMostDepth = 2;

Values WithOthers(Scope& scope, const Value& x) {
  Values values = {x};
  for (int count = scope.sampler().Draw(3); count > 0; --count) {
    const Value other =
        scope.sampler().Chance(40) ? scope.Obtain(x) : scope.Pick();
    values.insert(values.begin() + scope.sampler().Draw(values.size() + 1),
                  other);
  }
  return values;
}

// Adds the instruction, and offers its result or some elements of it.
Value Conclude(Scope& scope, Instruction caller, const Shapes& results) {
  const Module& module = scope.module();
  caller.shape = module[module.computations[caller.callees[0].id].root].shape;
  const bool is_tuple = IsTupleShape(caller.shape);
  const InstructionId id = scope.Add(std::move(caller));
  return is_tuple ? scope.SomeElements(id, results)
                  : scope.Offer(id, results[0]);
}

Value AddCaller(Scope& scope, const Value& x, Instruction caller,
                Scope::Role role) {
  Scope callee(scope, role);
  for (const Value& argument : WithOthers(scope, x)) {
    caller.operands.push_back(argument.id);
    callee.Parameter(argument);
  }
  callee.Grow(scope.sampler().Between(role == Scope::Role::kPure, 3));
  caller.callees[0].id = callee.id();
  return Conclude(scope, std::move(caller), callee.FinishWithUnused());
}

// Returns the operand that it takes.
InstructionId StartBranch(Scope& scope, Scope& branch, const Values& inputs) {
  if (inputs.size() == 1 && scope.sampler().Chance(50)) {
    branch.Parameter(inputs[0]);
    return inputs[0].id;
  }
  const Shapes shapes(inputs.begin(), inputs.end());
  branch.SomeElements(branch.TupleParameter(shapes), shapes);
  return scope.Tuple(inputs);
}

}  // namespace

Result AddTuple(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  const Values elements = WithOthers(scope, x);
  const Shapes shapes(elements.begin(), elements.end());
  InstructionId tuple = scope.Tuple(elements);
  const std::string shape = TupleShapeOf(shapes);
  if (sampler.Chance(30)) {
    const InstructionId outer =
        scope.Add({.operands = {x.id, tuple},
                   .opcode = "tuple",
                   .shape = TupleShape({x.text(), shape})});
    tuple = scope.Add({.operands = {outer},
                       .opcode = "get-tuple-element",
                       .shape = shape,
                       .attributes = {{"index", "1"}}});
  }
  if (sampler.Chance(40)) {
    // Taken apart and put together again, at times in another order.
    Values parts;
    for (size_t i = 0; i < shapes.size(); ++i)
      parts.push_back(scope.Element(tuple, i, shapes[i]));
    if (shapes.front() == shapes.back() && sampler.Chance(50))
      std::swap(parts.front(), parts.back());
    tuple = scope.Tuple(parts);
  }
  return scope.SomeElements(tuple, shapes);
}

Result AddCall(Scope& scope, const Value& x) {
  if (scope.depth() >= kMostDepth || scope.is_pure()) return std::nullopt;
  return AddCaller(scope, x, {.opcode = "call", .callees = {{"to_apply"}}},
                   Scope::Role::kCallee);
}

Result AddFusion(Scope& scope, const Value& x) {
  if (scope.depth() >= kMostDepth || scope.is_pure()) return std::nullopt;
  const ComputationId fused = scope.module().computations.size();
  Value result = AddCaller(scope, x,
                           {.opcode = "fusion",
                            .callees = {{"calls"}},
                            .attributes = {{"kind", "kLoop"}}},
                           Scope::Role::kPure);
  scope.module().computations[fused].is_fusion = true;
  return result;
}

Result AddConditional(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (scope.depth() >= kMostDepth || scope.is_pure()) return std::nullopt;
  const bool by_index = sampler.Chance(35);
  const Value selector =
      scope.Obtain({FindNumberType(by_index ? "s32" : "pred")});
  const Values inputs = WithOthers(scope, x);
  Shapes results = {x};
  while (results.size() < 3 && sampler.Chance(45))
    results.push_back(sampler.Pick(inputs));
  const bool gives_tuple = results.size() > 1 || sampler.Chance(40);
  Instruction conditional = {.operands = {selector.id},
                             .opcode = "conditional"};
  for (int i = 0, count = by_index ? sampler.Between(1, 3) : 2; i < count;
       ++i) {
    Scope branch(scope, Scope::Role::kCallee);
    conditional.operands.push_back(StartBranch(
        scope, branch, sampler.Chance(30) ? Values{scope.Pick()} : inputs));
    branch.Grow(sampler.Draw(3));
    Values outputs;
    for (const ArrayShape& shape : results) {
      outputs.push_back(outputs.empty()
                            ? branch.Coerce(branch.values().back(), shape)
                            : branch.Obtain(shape));
    }
    branch.Finish(gives_tuple ? branch.Tuple(outputs) : outputs[0].id);
    conditional.callees.push_back({by_index ? "branch_computations"
                                   : i == 0 ? "true_computation"
                                            : "false_computation",
                                   branch.id()});
  }
  return Conclude(scope, std::move(conditional), results);
}

}  // namespace hlofuzz
