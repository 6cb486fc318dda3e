// Runs a program on several devices, one instruction on all before the next.

#ifndef HLOFUZZ_REFERENCE_VALUES_LOCKSTEP_H_
#define HLOFUZZ_REFERENCE_VALUES_LOCKSTEP_H_

#include "reference/values/plan.h"

namespace hlofuzz::values {

// What runs an instruction on one device.
class Machine : public Context {
 public:
  virtual Plan& PlanOf(ComputationId computation) = 0;
  virtual Value Evaluate(Node& node, absl::Span<const Operand> operands,
                         absl::Span<const Value> arguments) = 0;
  // Counts a call, or with -1 its end.
  virtual void Nest(int calls) = 0;
};

// Whether an instruction needs to know its device, or the other devices.
bool TellsDevicesApart(const Instruction& instruction);

// Takes the entry's arguments on each device, and gives its result on each.
std::vector<Value> RunInLockstep(
    Machine& machine, const std::vector<std::vector<Value>>& arguments);

}  // namespace hlofuzz::values

#endif  // HLOFUZZ_REFERENCE_VALUES_LOCKSTEP_H_
