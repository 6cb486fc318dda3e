#include "hlo/opcodes.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "base/text.h"
#include "hlo/domain.h"
#include "hlo/shape.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {

std::optional<int64_t> CollectiveChannel(const Instruction& instruction) {
  const absl::string_view text =
      FindAttribute(instruction.attributes, "channel_id");
  int64_t channel = 0;
  if (text.empty() || !absl::SimpleAtoi(text, &channel) ||
      IsOneOf(instruction.opcode, {"send", "send-done", "recv", "recv-done"})) {
    return std::nullopt;
  }
  return channel;
}

bool MustBeContinued(const Instruction& instruction) {
  return absl::EndsWith(instruction.opcode, "-start") ||
         IsOneOf(instruction.opcode, {"send", "recv", "async-update"});
}

bool IsAnnotation(const Attribute& attribute) {
  // These may hold the kind of a domain, or the name of a composite call.
  if (attribute.key == "frontend_attributes") {
    return !absl::StrContains(attribute.value, kDomainKindAttribute) &&
           !absl::StrContains(attribute.value, "composite.");
  }
  return IsOneOf(attribute.key,
                 {"metadata", "sharding", "backend_config", "origin",
                  "statistics", "parameter_replication"});
}

bool IsCalleeListRole(absl::string_view key) {
  return IsOneOf(key, {"branch_computations", "called_computations"});
}

bool IsCalleeRole(absl::string_view key) {
  return IsCalleeListRole(key) ||
         IsOneOf(key, {"to_apply", "calls", "condition", "body", "select",
                       "scatter", "true_computation", "false_computation"});
}

void MakeOpaque(Instruction& instruction, absl::string_view target) {
  instruction.attributes = {{"custom_call_target", Quoted(target)}};
  instruction.opcode = "custom-call";
  instruction.literal.clear();
  instruction.unknown_fields.clear();
  for (Callee& callee : instruction.callees) {
    callee.role = "called_computations";
  }
}

void MakePlain(const Module& module, Instruction& instruction) {
  instruction.callees.clear();
  MakeOpaque(instruction);
  const IdList& operands = instruction.operands;
  const bool uniform =
      std::all_of(operands.begin(), operands.end(), [&](InstructionId operand) {
        return SameShape(module[operand].shape, instruction.shape);
      });
  if (!uniform || operands.size() > 2 ||
      !absl::StartsWith(instruction.shape, "f32[") ||
      (operands.empty() && instruction.shape != kScalarShape)) {
    return;
  }
  static constexpr const char* kByArity[] = {"constant", "negate", "add"};
  instruction.opcode = kByArity[operands.size()];
  instruction.attributes.clear();
  if (operands.empty()) instruction.literal = "0";
}

bool IsElidedConstant(const Instruction& instruction) {
  return absl::StrContains(instruction.literal, "...");
}

bool HasElidedConstant(const Module& module) {
  return std::ranges::any_of(module.instructions, IsElidedConstant);
}

Module WithoutElidedConstants(Module module) {
  for (Instruction& instruction : module.instructions) {
    if (!IsElidedConstant(instruction)) continue;
    const Attributes annotations = std::move(instruction.attributes);
    MakeOpaque(instruction);
    for (const auto& [key, value] : annotations)
      SetAttribute(instruction.attributes, key, value);
  }
  return module;
}

void SpellOutNegativeZeros(Module& module) {
  for (Instruction& instruction : module.instructions) {
    if (instruction.literal == "-0") instruction.literal = "-0.0";
    absl::StrReplaceAll({{"-0,", "-0.0,"},
                         {"-0 ", "-0.0 "},
                         {"-0}", "-0.0}"},
                         {"-0)", "-0.0)"}},
                        &instruction.literal);
  }
}

}  // namespace hlofuzz
