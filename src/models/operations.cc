#include "models/operations.h"

#include "base/text.h"
#include "hlo/graph.h"
#include "hlo/mesh/collectives.h"
#include "hlo/shape.h"
#include "properties/programs/inference.h"
#include "reference/values/numbers/scalars.h"
#include "reference/values/op.h"
#include "reference/values/operations/contraction.h"

namespace hlofuzz::models {

namespace {

double ElementsOf(const Instruction& instruction) {
  double count = 0;
  for (const ArrayShape& shape :
       ArgumentShapes(instruction.shape).value_or(std::vector<ArrayShape>()))
    count += static_cast<double>(shape.size());
  return count;
}

}  // namespace

std::optional<ArrayShape> ArrayOf(const Instruction& instruction) {
  if (IsTupleShape(instruction.shape)) return std::nullopt;
  auto arrays = ArraysOf(instruction.shape);
  return arrays && !arrays->empty() ? std::optional(std::move(arrays->front()))
                                    : std::nullopt;
}

Dimensions ListIn(const Instruction& instruction, absl::string_view key) {
  return NumbersIn(FindAttribute(instruction.attributes, key));
}

int64_t NumberIn(const Instruction& instruction, absl::string_view key,
                 int64_t otherwise) {
  const Dimensions numbers = ListIn(instruction, key);
  return numbers.empty() ? otherwise : numbers[0];
}

bool IsElementwise(const Module& module, const Instruction& instruction) {
  static const values::Handlers& special =
      *new values::Handlers(values::ElementwiseHandlers());
  if (instruction.operands.empty()) return false;
  const auto first = ArrayOf(module[instruction.operands[0]]);
  if (!first) return false;
  const values::Type& type = *values::FindType(first->type->name);
  return special.contains(instruction.opcode) ||
         values::FindUnary(instruction.opcode, type) ||
         values::FindBinary(instruction.opcode, type);
}

bool IsView(const Instruction& instruction) {
  return IsOneOf(instruction.opcode,
                 {"broadcast", "copy", "reshape", "transpose"}) ||
         IsCustomCall(instruction, kConstraint);
}

bool IsLibraryCall(const Instruction& instruction) {
  return instruction.opcode == "custom-call" &&
         !IsCustomCall(instruction, kConstraint) &&
         !IsCustomCall(instruction, kToShard) &&
         !IsCustomCall(instruction, kToWhole);
}

int64_t LengthOfSum(const Module& module, const Instruction& instruction) {
  if (!IsOneOf(instruction.opcode, {"dot", "convolution"})) return 1;
  const auto right = ArrayOf(module[instruction.operands.back()]);
  if (!right) return 1;
  Dimensions summed = ListIn(instruction, "rhs_contracting_dims");
  if (instruction.opcode == "convolution") {
    const absl::string_view labels =
        FindAttribute(instruction.attributes, "dim_labels");
    const absl::string_view kernel = labels.substr(labels.find('_') + 1);
    summed = FirstDevices(right->rank());
    std::erase(summed, static_cast<int64_t>(kernel.find('o')));
  }
  for (int64_t& d : summed)
    d = d >= 0 && d < right->rank() ? right->dimensions[d] : 1;
  return ElementCount(summed);
}

double StepsOf(const Module& module, const Instruction& instruction) {
  if (IsOneOf(instruction.opcode, {"call", "conditional", "get-tuple-element",
                                   "reshape", "tuple", "while"}))
    return 1;
  double steps =
      ElementsOf(instruction) *
      (1 + static_cast<double>(LengthOfSum(module, instruction) - 1) /
               values::kProductsPerStep);
  if (!IsOneOf(instruction.opcode, {"dynamic-slice", "gather", "slice"})) {
    for (InstructionId operand : instruction.operands)
      steps = std::max(steps, ElementsOf(module[operand]));
  }
  // Each element goes through a callee, and often several times.
  return 1 +
         steps * (instruction.callees.empty() || instruction.opcode == "reduce"
                      ? 1
                      : 8);
}

double StepsOf(const Module& module) {
  constexpr double kIterations = 4;
  std::vector<double> steps(module.computations.size());
  for (ComputationId computation :
       CalleesFirst(module).value_or(std::vector<ComputationId>())) {
    for (InstructionId id : module.computations[computation].instructions) {
      steps[computation] += StepsOf(module, module[id]);
      for (const Callee& callee : module[id].callees)
        steps[computation] +=
            steps[callee.id] * (module[id].opcode == "while" ? kIterations : 1);
    }
  }
  // The reference runs a program with collectives on each device.
  const bool is_on_each = std::ranges::any_of(
      module.instructions,
      [](const Instruction& each) { return IsCustomCall(each, kToShard); });
  return steps[module.entry] *
         static_cast<double>(is_on_each ? DevicesOf(module).all() : 1);
}

}  // namespace hlofuzz::models
