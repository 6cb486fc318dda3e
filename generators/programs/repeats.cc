// Subexpressions that are repeated, or nearly so.

#include <algorithm>

#include "base/text.h"
#include "generators/programs/features.h"
#include "generators/programs/numbers.h"
#include "generators/programs/scope.h"
#include "hlo/graph.h"

namespace hlofuzz {
namespace {

// Effects have tags of their own, and only one instruction may call the
// computations of a fusion, a loop or a conditional.
bool CanCopy(const Scope& scope, const Instruction& instruction) {
  return !IsOneOf(instruction.opcode, {"parameter", "custom-call", "fusion",
                                       "conditional", "replica-id"}) &&
         (instruction.opcode != "call" ||
          !scope.sampler().Used(feature::kEffect));
}

bool ReplaceOperand(Scope& scope, Instruction& copy, size_t index) {
  const std::string shape = scope.module()[copy.operands[index]].shape;
  // An initial value must stay its reduction's identity.
  if (shape[0] == '(' || !ArraysOf(shape) ||
      (index > 0 && copy.opcode.starts_with("reduce")))
    return false;
  copy.operands[index] =
      scope.ObtainBeside({ArraysOf(shape)->front(), copy.operands[index]}).id;
  return true;
}

void Vary(Scope& scope, const Value& x, Instruction& copy) {
  Sampler& sampler = scope.sampler();
  IdList& operands = copy.operands;
  if (copy.opcode == "constant") {
    Array array =
        ReadArray(absl::StrCat(copy.shape, " ", copy.literal)).value();
    if (array.elements.empty()) return;
    Number& element = array.elements[sampler.Draw(array.elements.size())];
    element =
        Filled({x.type}, sampler.Chance(50) ? -element : Number(1)).elements[0];
    copy.literal = WriteLiteral(array);
  } else if (copy.opcode == "iota") {
    SetAttribute(copy.attributes, "iota_dimension",
                 absl::StrCat(sampler.Draw(x.rank())));
  } else if (copy.opcode == "compare" && sampler.Chance(40)) {
    if (!EraseAttribute(copy.attributes, "type"))
      SetAttribute(copy.attributes, "direction", "NE");
  } else if (operands.size() == 2 &&
             scope.module()[operands[0]].shape ==
                 scope.module()[operands[1]].shape &&
             copy.callees.empty() &&
             !IsOneOf(copy.opcode, {"dot", "convolution", "gather"}) &&
             sampler.Chance(60)) {
    std::swap(operands[0], operands[1]);
  } else {
    ReplaceOperand(scope, copy, sampler.Draw(operands.size()));
  }
}

}  // namespace

Result AddRepeat(Scope& scope, const Value& x) {
  Instruction copy = scope.module()[x.id];
  if (!CanCopy(scope, copy)) return std::nullopt;
  if (scope.sampler().Chance(50)) Vary(scope, x, copy);
  const Value repeated = scope.Offer(scope.Add(std::move(copy)), x);
  return scope.sampler().Chance(35) ? Combine(scope, x, repeated) : repeated;
}

// The same operation on another operand, and the two results combined.
Result AddTwin(Scope& scope, const Value& x) {
  Sampler& sampler = scope.sampler();
  Result first = x;
  if (x.rank() > 1 && sampler.Chance(60))
    first = sampler.Chance(60) ? AddReshape(scope, x) : AddTranspose(scope, x);
  if (!first) return std::nullopt;
  Instruction copy = scope.module()[first->id];
  if (!CanCopy(scope, copy) || copy.operands.empty() ||
      !ReplaceOperand(scope, copy, 0))
    return std::nullopt;
  return Combine(scope, *first,
                 scope.Offer(scope.Add(std::move(copy)), *first));
}

}  // namespace hlofuzz
