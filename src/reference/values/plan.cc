#include "reference/values/plan.h"

#include "absl/container/flat_hash_map.h"
#include "absl/strings/numbers.h"
#include "hlo/graph.h"

namespace hlofuzz::values {

namespace {

Handler HandlerOf(absl::string_view opcode) {
  static const Handlers& all = *[] {
    auto* handlers = new Handlers;
    for (const auto family :
         {BitHandlers, CollectiveHandlers, ControlHandlers, ConvolutionHandlers,
          DotHandlers, ElementwiseHandlers, FourierHandlers, IndexingHandlers,
          MovementHandlers, NormalizationHandlers, RandomHandlers,
          ReductionHandlers, SortingHandlers, TriangularHandlers})
      handlers->merge(family());
    return handlers;
  }();
  const auto found = all.find(opcode);
  return found == all.end() ? ApplyUnaryOrBinary : found->second;
}

}  // namespace

Node::Node(const Instruction& instruction)
    : instruction(&instruction),
      declared(instruction.shape),
      handler(HandlerOf(instruction.opcode)) {
  Require(instruction.opcode != "parameter" ||
              absl::SimpleAtoi(instruction.literal, &parameter),
          "a parameter has no number");
}

Plan::Plan(const Module& module, ComputationId computation) {
  const auto order = TopologicalOrder(module, computation);
  if (!order) throw Malformed{"a computation has a cycle"};
  absl::flat_hash_map<InstructionId, int> places;
  nodes.reserve(order->size());
  for (InstructionId id : *order) {
    const int place = places[id] = static_cast<int>(nodes.size());
    Node& node = nodes.emplace_back(module[id]);
    for (InstructionId operand : module[id].operands)
      nodes[node.operands.emplace_back(places[operand])].last_user = place;
  }
  root = places[module.computations[computation].root];
  nodes.at(root).last_user = -1;
}

std::vector<bool> FindReaching(const Module& module,
                               bool (*matches)(const Instruction&)) {
  const auto order = CalleesFirst(module);
  if (!order) throw Malformed{"computations call each other in a cycle"};
  std::vector<bool> reaches(module.computations.size());
  for (ComputationId computation : *order) {
    reaches[computation] = std::ranges::any_of(
        module.computations[computation].instructions, [&](InstructionId id) {
          return matches(module[id]) ||
                 std::ranges::any_of(
                     module[id].callees,
                     [&](const Callee& callee) { return reaches[callee.id]; });
        });
  }
  return reaches;
}

}  // namespace hlofuzz::values
