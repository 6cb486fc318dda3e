// A computation, with all that needn't be worked out again at each call.

#ifndef HLOFUZZ_REFERENCE_VALUES_PLAN_H_
#define HLOFUZZ_REFERENCE_VALUES_PLAN_H_

#include <optional>

#include "reference/values/op.h"

namespace hlofuzz::values {

struct Node {
  explicit Node(const Instruction& instruction);

  const Instruction* instruction;
  Declared declared;
  Handler handler;
  int parameter = -1;
  // As places in the plan.
  IdList operands;
  int last_user = -1;
  // Kept from the first time that it is read.
  std::optional<Value> constant;
};

struct Plan {
  Plan(const Module& module, ComputationId computation);

  // With operands first.
  std::vector<Node> nodes;
  int root = 0;
};

// For each computation, whether it or one that it calls has such an
// instruction.
std::vector<bool> FindReaching(const Module& module,
                               bool (*matches)(const Instruction&));

}  // namespace hlofuzz::values

#endif  // HLOFUZZ_REFERENCE_VALUES_PLAN_H_
