#include "absl/strings/numbers.h"
#include "base/status.h"
#include "hlo/graph.h"
#include "hlo/wire/reflection.h"
#include "subject/loader.h"
#include "subject/parts.h"
#include "subject/xla/xla_module.h"
#include "xla/hlo/builder/xla_builder.h"
#include "xla/hlo/parser/hlo_parser.h"

namespace hlofuzz {

namespace {

using Computations = std::vector<xla::XlaComputation>;

absl::StatusOr<xla::XlaOp> AddOperation(const Instruction& source,
                                        const std::vector<xla::XlaOp>& operands,
                                        const Computations& built,
                                        xla::XlaBuilder* builder) {
  HLOFUZZ_ASSIGN_OR_RETURN(const xla::Shape shape,
                           xla::ParseShape(source.shape));
  const auto callee = [&](absl::string_view role) -> auto& {
    return built[std::ranges::find(source.callees, role, &Callee::role)->id];
  };
  const std::string& opcode = source.opcode;
  if (int64_t number = 0;
      opcode == "parameter" && absl::SimpleAtoi(source.literal, &number)) {
    return xla::Parameter(builder, number, shape, source.name);
  }
  if (opcode == "constant") {
    return xla::ConstantLiteral(builder, xla::Literal::CreateFromShape(shape));
  }
  if (opcode == "negate") return xla::Neg(operands[0]);
  if (opcode == "add") return xla::Add(operands[0], operands[1]);
  if (opcode == "tuple") return xla::Tuple(builder, operands);
  if (opcode == "call") return xla::Call(builder, callee("to_apply"), operands);
  if (opcode == "while") {
    return xla::While(callee("condition"), callee("body"), operands[0]);
  }
  return xla::CustomCall(builder, "op", operands, shape);
}

class Building : public Builder {
  absl::StatusOr<std::string> Build(const Module& module) const override {
    Computations built(module.computations.size());
    std::vector<xla::XlaOp> values(module.instructions.size());
    const std::vector<ComputationId> order = *CalleesFirst(module);
    for (ComputationId id : order) {
      xla::XlaBuilder builder(module.computations[id].name);
      const std::vector<InstructionId> members = *TopologicalOrder(module, id);
      for (InstructionId member : members) {
        std::vector<xla::XlaOp> operands;
        for (auto input : module[member].operands) {
          operands.push_back(values[input]);
        }
        HLOFUZZ_ASSIGN_OR_RETURN(
            values[member],
            AddOperation(module[member], operands, built, &builder));
      }
      HLOFUZZ_ASSIGN_OR_RETURN(
          built[id], builder.Build(values[module.computations[id].root]));
    }
    return Serialized(built[module.entry].proto());
  }

  absl::StatusOr<std::string> Import(absl::string_view bytes,
                                     int times) const override {
    xla::HloModuleProto proto;
    if (!ParseBinary(bytes, proto)) return Invalid("no HloModuleProto");
    const xla::XlaComputation callee(std::move(proto));
    HLOFUZZ_ASSIGN_OR_RETURN(const auto signature, callee.GetProgramShape());
    xla::XlaBuilder builder("caller");
    std::vector<xla::XlaOp> parameters;
    for (const xla::Shape& shape : signature.parameters()) {
      parameters.push_back(
          xla::Parameter(&builder, parameters.size(), shape, "argument"));
    }
    for (int i = 0; i < times; ++i) xla::Call(&builder, callee, parameters);
    HLOFUZZ_ASSIGN_OR_RETURN(const auto caller, builder.Build());
    return Serialized(caller.proto());
  }
};

}  // namespace

const Builder& XlaBuilder() {
  static const Building kPart;
  return kPart;
}

}  // namespace hlofuzz
