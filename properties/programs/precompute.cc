#include "properties/programs/precompute.h"

#include "hlo/shape.h"
#include "properties/programs/arguments.h"
#include "properties/programs/array_shrinks.h"
#include "properties/programs/comparison.h"
#include "properties/programs/shrinks.h"
#include "reference/values/literal.h"

namespace hlofuzz {

namespace {

std::vector<Item> ComputedArrays(const Case& c) {
  constexpr int64_t kLargest = 64;
  const auto sets = ArgumentSets::Of(c);
  if (!sets.ok() || sets->size() != 1) return {};
  const Computation& entry = c.module.computations[c.module.entry];
  return PartsLastFirst(c, [&](const Instruction& i) {
    const auto arrays = ArraysOf(i.shape);
    return i.parent == c.module.entry && &i != &c.module[entry.root] &&
           !i.operands.empty() && !IsTupleShape(i.shape) && arrays &&
           arrays->size() == 1 && arrays->front().size() <= kLargest;
  });
}

bool Precompute(Case& c, Items items) {
  if (items.size() > 1) return false;
  const InstructionId id = items[0].owner;
  Module upto = c.module;
  upto.computations[upto.entry].root = id;
  const auto run =
      values::Interpret(upto, (*ArgumentSets::Of(c))[0], kBudgetOfRun);
  if (!run.ok()) return false;
  const values::Tensor& tensor = run->results[0];
  Array array = {ArraysOf(upto[id].shape)->front()};
  for (int64_t i = 0; i < array.shape.size(); ++i) {
    const values::Element& element = tensor.at(i);
    array.elements.push_back(
        element.is_specified() ? NumberOf(tensor.type(), element) : 0);
  }
  c.arguments[upto[id].name] = {std::move(array)};
  return MakeParameters(c, items);
}

}  // namespace

Shrink PrecomputingShrink() { return {ComputedArrays, {Precompute}}; }

}  // namespace hlofuzz
