// Reductions and sorts, of one array or of several together.

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "generators/programs/scope.h"
#include "generators/programs/windows.h"

namespace hlofuzz {
namespace {

using enum NumberType::Kind;

std::pair<const char*, Number> DrawMonoid(const NumberType& type,
                                          Sampler& sampler) {
  const bool is_float = type.kind == kFloat;
  const std::array<std::pair<const char*, Real>, 7> monoids = {
      {{"add", 0},
       {"multiply", 1},
       {"maximum", is_float ? -HUGE_VALL : type.lowest()},
       {"minimum", is_float ? HUGE_VALL : type.highest()},
       {"or", 0},
       {"and", -1},
       {"xor", 0}}};
  if (type.kind == kPred) return monoids[sampler.Between(4, 6)];
  return monoids[sampler.Chance(55) ? sampler.Draw(type.kind == kComplex ? 2
                                                   : is_float            ? 4
                                                                         : 7)
                                    : 0];
}

Values WithCompanions(Scope& scope, const Value& x, int percent) {
  Values inputs = {x};
  while (inputs.size() < 3 && scope.sampler().Chance(percent)) {
    inputs.push_back(scope.Obtain({scope.DrawType(), x.dimensions}));
  }
  return inputs;
}

// One result for each of `inputs`, which lead the operands.
Value EmitOnEach(Scope& scope, const char* opcode, const Values& inputs,
                 const Dimensions& sizes, const Values& operands,
                 Attributes attributes, ComputationId callee) {
  Shapes results;
  for (const Value& input : inputs) results.push_back({input.type, sizes});
  if (results.size() == 1) {
    return scope.Emit(opcode, results[0], operands, std::move(attributes),
                      {{"to_apply", callee}});
  }
  Instruction instruction = {.opcode = opcode,
                             .shape = TupleShapeOf(results),
                             .callees = {{"to_apply", callee}},
                             .attributes = std::move(attributes)};
  for (const Value& operand : operands)
    instruction.operands.push_back(operand.id);
  return scope.SomeElements(scope.Add(std::move(instruction)), results);
}

Value EmitReduction(Scope& scope, const char* opcode, const Value& x,
                    const Dimensions& sizes, Attribute attribute) {
  const Values inputs = WithCompanions(scope, x, 10);
  Values operands = inputs;
  const Instruction source = scope.module()[x.id];
  // Two reductions merge only if they are the same.
  if (inputs.size() == 1 &&
      IsOneOf(source.opcode, {"reduce", "reduce-window"}) &&
      scope.sampler().Chance(70)) {
    operands.push_back({{x.type}, source.operands[1]});
    return EmitOnEach(scope, opcode, inputs, sizes, operands,
                      {std::move(attribute)}, source.callees[0].id);
  }
  const auto [combiner, identities] = AddCombiner(scope, inputs);
  for (size_t i = 0; i < inputs.size(); ++i) {
    operands.push_back(scope.Scalar(inputs[i].type, identities[i]));
  }
  return EmitOnEach(scope, opcode, inputs, sizes, operands,
                    {std::move(attribute)}, combiner);
}

}  // namespace

std::pair<ComputationId, std::vector<Number>> AddCombiner(
    Scope& scope, const Values& inputs) {
  Scope combiner(scope, Scope::Role::kPure);
  Values firsts, results;
  std::vector<Number> identities;
  for (const Value& input : inputs)
    firsts.push_back(combiner.Parameter({input.type}));
  for (const Value& first : firsts) {
    const auto [opcode, identity] = DrawMonoid(*first.type, scope.sampler());
    results.push_back(
        combiner.Emit(opcode, first, {first, combiner.Parameter(first)}));
    identities.push_back(identity);
  }
  combiner.Finish(results.size() == 1 ? results[0].id
                                      : combiner.Tuple(results));
  return {combiner.id(), identities};
}

Result AddReduce(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  Dimensions reduced = DrawSubset(
      sampler, x.rank(),
      x.rank() == 0 || sampler.Chance(5) ? 0 : sampler.Between(1, x.rank()));
  if (reduced.empty() && !sampler.Chance(20)) return std::nullopt;
  if (sampler.Chance(15)) std::ranges::reverse(reduced);
  Dimensions sizes;
  for (int i = 0; i < x.rank(); ++i) {
    if (std::ranges::count(reduced, i) == 0) sizes.push_back(x.dimensions[i]);
  }
  if (ElementCount(sizes) > scope.most_elements()) return std::nullopt;
  return EmitReduction(scope, "reduce", x, sizes,
                       {"dimensions", ListOf(reduced)});
}

Result AddReduceWindow(Scope& scope, const Value& x) {
  if (x.rank() == 0) return std::nullopt;
  const auto window =
      DrawWindowOver(x.dimensions, /*may_reverse=*/false, scope.sampler());
  if (!window || ElementCount(window->places) > scope.most_elements() ||
      !scope.AffordsWindows(window->places, window->sizes)) {
    return std::nullopt;
  }
  return EmitReduction(scope, "reduce-window", x, window->places,
                       {"window", window->text});
}

Result AddSort(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  if (x.rank() == 0 || x.type->kind == kComplex ||
      x.size() > scope.most_elements() / 3 || !scope.Affords(100 * x.size()))
    return std::nullopt;
  Values inputs = WithCompanions(scope, x, 65);
  const size_t key = sampler.Draw(inputs.size());
  std::swap(inputs[0], inputs[key]);
  Scope comparator(scope, Scope::Role::kPure);
  for (const Value& input : inputs) {
    for (int side = 0; side < 2; ++side) comparator.Parameter({input.type});
  }
  Attributes order = {{"direction", sampler.Chance(40) ? "GT" : "LT"}};
  // Only this orders NaN.
  if (x.type->kind == kFloat) order.push_back({"type", "TOTALORDER"});
  const Values keys = {comparator.values()[2 * key],
                       comparator.values()[2 * key + 1]};
  comparator.Finish(
      comparator.Emit("compare", {FindNumberType("pred")}, keys, order).id);
  Attributes attributes = {{"dimensions", ListOf({sampler.Draw(x.rank())})}};
  // Otherwise the companions of equal keys may come in any order.
  if (inputs.size() > 1 || sampler.Chance(50))
    attributes.push_back({"is_stable", "true"});
  return EmitOnEach(scope, "sort", inputs, x.dimensions, inputs,
                    std::move(attributes), comparator.id());
}

}  // namespace hlofuzz
