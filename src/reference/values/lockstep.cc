#include "reference/values/lockstep.h"

#include "base/text.h"
#include "hlo/mesh/collectives.h"

namespace hlofuzz::values {

namespace {

// By device, for those that have come this way.
using Spread = std::map<int, Value>;
using SpreadArguments = std::map<int, std::vector<Value>>;
using SpreadOperands = std::map<int, std::vector<Operand>>;

// NOLINTBEGIN(misc-no-recursion): Machine::Nest limits the depth.
class Lockstep {
 public:
  explicit Lockstep(Machine& machine)
      : machine_(machine),
        count_(DevicesOf(machine.module())),
        has_meetings_(FindReaching(machine.module(), TellsDevicesApart)) {}

  Spread Call(ComputationId callee, const SpreadArguments& arguments) {
    Spread results;
    if (!has_meetings_[callee]) {
      for (const auto& [device, own] : arguments)
        results[device] = machine_.Call(callee, own);
      return results;
    }
    machine_.Nest(1);
    Plan& plan = machine_.PlanOf(callee);
    std::vector<Spread> values;
    values.reserve(plan.nodes.size());
    for (Node& node : plan.nodes) {
      SpreadOperands operands;
      for (const auto& [device, own] : arguments) {
        std::vector<Operand>& list = operands[device];
        for (int i : node.operands)
          list.push_back({&values[i].at(device), &plan.nodes[i].declared});
      }
      values.push_back(Evaluate(node, operands, arguments));
      for (int i : node.operands) {
        if (plan.nodes[i].last_user + 1 == std::ssize(values))
          values[i].clear();
      }
    }
    machine_.Nest(-1);
    return std::move(values[plan.root]);
  }

 private:
  Op OpOn(const Node& node, absl::Span<const Operand> operands) const {
    return {machine_, *node.instruction, node.declared, operands};
  }

  Spread Evaluate(Node& node, const SpreadOperands& operands,
                  const SpreadArguments& arguments) {
    const Instruction& instruction = *node.instruction;
    if (std::ranges::any_of(instruction.callees, [&](const Callee& callee) {
          return has_meetings_[callee.id];
        })) {
      if (instruction.opcode == "while") return Loop(node, operands);
      if (IsOneOf(instruction.opcode, {"call", "conditional", "fusion"}))
        return Branch(node, operands);
    }
    Meeting meeting = {&instruction, count_};
    if (TellsDevicesApart(instruction)) {
      for (const auto& [device, own] : operands)
        meeting.operands.push_back(OpOn(node, own).AllLeaves());
    }
    Spread results;
    for (const auto& [device, own] : operands) {
      meeting.device = device;
      machine_.meeting = &meeting;
      results[device] = machine_.Evaluate(node, own, arguments.at(device));
    }
    machine_.meeting = nullptr;
    return results;
  }

  // If one device's course is open, so is whom the others will meet.
  Spread Open(const Node& node, const SpreadOperands& operands,
              Cause cause) const {
    Spread results;
    for (const auto& [device, own] : operands)
      results[device] = OpOn(node, own).Unspecified(cause);
    return results;
  }

  // Each callee runs on the devices that choose it.
  Spread Branch(const Node& node, const SpreadOperands& operands) {
    std::map<ComputationId, SpreadArguments> calls;
    for (const auto& [device, own] : operands) {
      const Op op = OpOn(node, own);
      if (op.instruction.opcode != "conditional") {
        auto& arguments = calls[op.instruction.callees[0].id][device];
        for (const Operand& operand : own) arguments.push_back(*operand.value);
        continue;
      }
      if (const Element& choice = op.operand(0).scalar();
          !choice.is_specified())
        return Open(node, operands, choice.cause);
      const auto [callee, argument] = ChosenBranch(op);
      calls[callee][device] = {op.value(argument)};
    }
    Spread results;
    for (const auto& [callee, arguments] : calls)
      results.merge(Call(callee, arguments));
    return results;
  }

  Spread Loop(const Node& node, const SpreadOperands& operands) {
    const Op op = OpOn(node, operands.begin()->second);
    SpreadArguments states;
    for (const auto& [device, own] : operands)
      states[device] = {*own.at(0).value};
    for (Spread results;; machine_.CountIteration()) {
      for (const auto& [device, value] : Call(op.Callee("condition"), states)) {
        const Element& goes_on = value.at(0).scalar();
        if (!goes_on.is_specified()) return Open(node, operands, goes_on.cause);
        if (goes_on.integer == 0)
          results[device] = states.extract(device).mapped()[0];
      }
      if (states.empty()) return results;
      for (auto& [device, value] : Call(op.Callee("body"), states))
        states[device] = {std::move(value)};
    }
  }

  Machine& machine_;
  const DeviceCount count_;
  // By computation.
  const std::vector<bool> has_meetings_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

bool TellsDevicesApart(const Instruction& instruction) {
  return IsCollective(instruction) || IsCustomCall(instruction, kToShard) ||
         IsCustomCall(instruction, kToWhole);
}

std::vector<Value> RunInLockstep(
    Machine& machine, const std::vector<std::vector<Value>>& arguments) {
  SpreadArguments spread;
  for (const std::vector<Value>& own : arguments)
    spread.emplace(static_cast<int>(spread.size()), own);
  std::vector<Value> results;
  for (auto& [device, value] :
       Lockstep(machine).Call(machine.module().entry, spread))
    results.push_back(std::move(value));
  return results;
}

}  // namespace hlofuzz::values
