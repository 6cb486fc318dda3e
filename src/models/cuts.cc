#include "models/cuts.h"

#include "base/text.h"
#include "hlo/graph.h"
#include "hlo/mesh/collectives.h"
#include "models/operations.h"

namespace hlofuzz::models {

namespace {

// A value's drift says how much rounding lies between it and the last cuts.
constexpr int kDriftOfStep = 1;
constexpr int kDriftOfNarrowStep = 6;
constexpr int kDriftOfSum = 32;
// At this much, a value is cut wherever it is.
constexpr int kMostDrift = 96;
// A reduction cannot be sampled along what it reduces.
constexpr double kMostStepsUnderReduction = 2e6;

bool IsContraction(const Instruction& instruction) {
  return IsOneOf(instruction.opcode, {"convolution", "dot"});
}

// It needs exact operands, or gives values with wide bounds or none.
bool IsBarrier(const Instruction& instruction) {
  return (instruction.opcode == "custom-call" && !IsView(instruction)) ||
         (!instruction.callees.empty() &&
          !(instruction.opcode == "reduce" &&
            instruction.operands.size() == 2)) ||
         IsOneOf(instruction.opcode,
                 {"cholesky", "fft", "ragged-dot", "rng", "rng-bit-generator",
                  "topk", "triangular-solve", "tuple"});
}

int DriftOf(const Instruction& instruction) {
  if (IsBarrier(instruction)) return kMostDrift;
  if (instruction.operands.empty() || instruction.opcode == "get-tuple-element")
    return 0;
  const auto array = ArrayOf(instruction);
  if (!array || !array->type->is_inexact()) return kDriftOfStep;
  if (IsContraction(instruction) || instruction.opcode == "reduce")
    return kDriftOfSum;
  return array->type->bits < 32 ? kDriftOfNarrowStep : kDriftOfStep;
}

}  // namespace

std::vector<bool> FindCuttable(const Module& module) {
  std::vector<bool> is_cuttable(module.instructions.size());
  const std::vector<bool> is_manual = FindManualValues(module);
  for (InstructionId id : module.computations[module.entry].instructions)
    is_cuttable[id] = !is_manual[id] && module[id].opcode != "parameter" &&
                      !IsCustomCall(module[id], kConstraint) &&
                      ArrayOf(module[id]);
  return is_cuttable;
}

std::vector<InstructionId> ChooseCuts(const Module& module) {
  struct Value {
    // What a view shows, or else the value itself.
    InstructionId origin;
    int drift = 0;
    double steps = 0;
    bool is_shared = false;
  };
  const std::vector<bool> is_cuttable = FindCuttable(module);
  const std::vector<int32_t> uses = UseCounts(module);
  const Computation& entry = module.computations[module.entry];
  std::vector<Value> values(module.instructions.size());
  std::vector<InstructionId> cuts;
  for (InstructionId id : entry.instructions) {
    const Instruction& user = module[id];
    if (id == entry.root) continue;
    Value& value = values[id] = {.origin = id};
    if (IsView(user) && user.operands.size() == 1)
      value.origin = values[user.operands[0]].origin;
    values[value.origin].is_shared |= uses[id] > 1;
    if (value.origin != id) continue;
    for (InstructionId operand : user.operands) {
      Value& from = values[values[operand].origin];
      const int enough =
          IsBarrier(user)       ? kDriftOfStep
          : IsContraction(user) ? kDriftOfNarrowStep
          : from.is_shared || (user.opcode == "reduce" &&
                               from.steps > kMostStepsUnderReduction)
              ? kDriftOfSum
              : kMostDrift;
      if (from.drift >= enough && is_cuttable[from.origin]) {
        cuts.push_back(from.origin);
        from = {.origin = from.origin};
      }
      value.drift = std::max(value.drift, from.drift);
      value.steps = std::max(value.steps, from.steps);
    }
    value.drift += DriftOf(user);
    value.steps += StepsOf(module, user);
  }
  std::ranges::sort(cuts);
  return cuts;
}

}  // namespace hlofuzz::models
