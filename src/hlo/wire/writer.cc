#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "base/status.h"
#include "base/text.h"
#include "google/protobuf/text_format.h"
#include "hlo/graph.h"
#include "hlo/opcodes.h"
#include "hlo/wire/format.h"
#include "hlo/wire/text.h"

namespace hlofuzz {
namespace {

// A proto tells callees apart by position alone.
void AddCallees(std::vector<Callee> callees, wire::Instruction& proto) {
  std::stable_partition(callees.begin(), callees.end(), [](const Callee& c) {
    return IsOneOf(c.role, {"body", "select", "true_computation"});
  });
  for (const Callee& callee : callees) {
    proto.add_called_computation_ids(callee.id);
  }
}

absl::Status FillInstruction(const Module& module, InstructionId id,
                             wire::Instruction& proto) {
  const Instruction& instruction = module[id];
  const auto inexpressible = [&](absl::string_view what,
                                 absl::string_view text) {
    return Invalid(PlaceOf(instruction, ""), ": a proto cannot hold the ", what,
                   " '", OneLine(text, 60), "'");
  };
  proto.set_id(id);
  proto.set_name(instruction.name);
  proto.set_opcode(instruction.opcode);
  if (!wire::ParseShape(instruction.shape, *proto.mutable_shape())) {
    return inexpressible("shape", instruction.shape);
  }
  for (InstructionId input : instruction.operands) proto.add_operand_ids(input);
  for (InstructionId input : instruction.control_predecessors) {
    proto.add_control_predecessor_ids(input);
  }
  AddCallees(instruction.callees, proto);
  if (int64_t number = 0; instruction.opcode == "parameter" &&
                          absl::SimpleAtoi(instruction.literal, &number)) {
    proto.set_parameter_number(number);
  }

  if (instruction.opcode == "constant" && !IsElidedConstant(instruction) &&
      !wire::ParseLiteral(instruction.literal, proto.shape(),
                          *proto.mutable_literal())) {
    return inexpressible("constant", instruction.literal);
  }
  wire::ParseAttributes(instruction.attributes, proto);
  if (instruction.opcode == "outfeed" && !proto.has_outfeed_shape() &&
      !instruction.operands.empty()) {
    wire::ParseShape(module[instruction.operands[0]].shape,
                     *proto.mutable_outfeed_shape());
  }
  wire::RestoreUnknownFields(instruction.unknown_fields, proto);
  return absl::OkStatus();
}

void FillProgramShape(wire::Computation& proto) {
  std::vector<const wire::Instruction*> parameters;
  wire::ProgramShape& program = *proto.mutable_program_shape();
  for (const wire::Instruction& instruction : proto.instructions()) {
    if (instruction.opcode() == "parameter") parameters.push_back(&instruction);
    if (instruction.id() == proto.root_id()) {
      *program.mutable_result() = instruction.shape();
    }
  }
  std::ranges::sort(parameters, {}, &wire::Instruction::parameter_number);
  for (const wire::Instruction* parameter : parameters) {
    *program.add_parameters() = parameter->shape();
    program.add_parameter_names(parameter->name());
  }
}

absl::Status FillModule(const Module& module, wire::Module& proto) {
  HLOFUZZ_RETURN_IF_ERROR(CheckWellFormed(module));
  proto.set_name(module.name);
  proto.set_entry_computation_id(module.entry);
  proto.set_entry_computation_name(module.computations[module.entry].name);
  wire::ParseHeader(module, proto);
  const std::vector<ComputationId> computation_order = *CalleesFirst(module);
  for (ComputationId id : computation_order) {
    const Computation& computation = module.computations[id];
    wire::Computation& out = *proto.add_computations();
    out.set_id(id);
    out.set_name(computation.name);
    out.set_root_id(computation.root);
    out.set_is_fusion_computation(computation.is_fusion);
    out.set_execution_thread(computation.thread);
    wire::RestoreUnknownFields(computation.unknown_fields, out);
    const std::vector<InstructionId> order = *TopologicalOrder(module, id);
    for (InstructionId member : order) {
      HLOFUZZ_RETURN_IF_ERROR(
          FillInstruction(module, member, *out.add_instructions()));
    }
    FillProgramShape(out);
    if (id == module.entry && !proto.has_host_program_shape()) {
      *proto.mutable_host_program_shape() = out.program_shape();
    }
    if (module.is_scheduled && !computation.is_fusion) {
      (*proto.mutable_schedule()->mutable_sequences())[id]
          .mutable_instruction_ids()
          ->Add(order.begin(), order.end());
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> WriteProto(const Module& module,
                                       ProtoMessage message,
                                       ProtoEncoding encoding) {
  wire::Snapshot snapshot;
  HLOFUZZ_RETURN_IF_ERROR(
      FillModule(module, *snapshot.mutable_hlo()->mutable_hlo_module()));
  const wire::Message* outer = &snapshot;
  if (message == ProtoMessage::kHloProto) outer = &snapshot.hlo();
  if (message == ProtoMessage::kHloModuleProto) {
    outer = &snapshot.hlo().hlo_module();
  }
  if (encoding == ProtoEncoding::kBinary) return outer->SerializeAsString();
  google::protobuf::TextFormat::Printer printer;
  printer.SetHideUnknownFields(true);
  std::string text;
  printer.PrintToString(*outer, &text);
  return text;
}

absl::StatusOr<std::string> WriteInstructionProto(const Module& module,
                                                  InstructionId id) {
  wire::Instruction proto;
  HLOFUZZ_RETURN_IF_ERROR(FillInstruction(module, id, proto));
  return proto.SerializeAsString();
}

}  // namespace hlofuzz
