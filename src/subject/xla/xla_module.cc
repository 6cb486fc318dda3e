#include "subject/xla/xla_module.h"

#include <limits>
#include <utility>

#include "absl/hash/hash.h"
#include "absl/strings/numbers.h"
#include "base/status.h"
#include "hlo/domain.h"
#include "hlo/graph.h"
#include "hlo/shape.h"
#include "hlo/wire/format.h"
#include "xla/hlo/ir/hlo_sharding_metadata.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/literal_util.h"

namespace hlofuzz {
namespace {

using xla::HloInstruction;
using xla::HloOpcode;

constexpr int64_t kUnusedXlaId = std::numeric_limits<int32_t>::max();

// XLA ships only the kind "sharding"; a backend adds others in this way.
class TextMetadata : public xla::DomainMetadata {
 public:
  TextMetadata(absl::string_view kind, absl::string_view text)
      : kind_(kind), text_(CanonicalMetadata(text)) {}

  std::unique_ptr<DomainMetadata> Clone() const override {
    return std::make_unique<TextMetadata>(kind_, text_);
  }
  absl::string_view Kind() const override { return kind_; }
  bool Matches(const DomainMetadata& other) const override {
    return other.Kind() == kind_ && other.ToString() == text_;
  }
  size_t Hash() const override { return absl::HashOf(kind_, text_); }
  std::string ToString() const override { return text_; }

 private:
  std::string kind_;
  std::string text_;
};

absl::StatusOr<std::unique_ptr<xla::DomainMetadata>> MakeMetadata(
    absl::string_view kind, absl::string_view text) {
  if (kind != kShardingKind) return std::make_unique<TextMetadata>(kind, text);
  HLOFUZZ_ASSIGN_OR_RETURN(xla::HloSharding sharding, xla::ParseSharding(text));
  return std::make_unique<xla::ShardingMetadata>(
      std::make_shared<const xla::HloSharding>(std::move(sharding)));
}

bool IsPlainCustomCall(const Instruction& source) {
  static const Attributes& plain =
      *new Attributes{{"custom_call_target", "\"op\""}};
  return source.opcode == "custom-call" && source.callees.empty() &&
         source.attributes == plain;
}

template <typename Map>
auto FindOr(const Map& map, int64_t key, typename Map::mapped_type otherwise) {
  const auto found = map.find(key);
  return found == map.end() ? otherwise : found->second;
}

}  // namespace

absl::StatusOr<std::unique_ptr<xla::HloModule>> ParseWithXla(
    absl::string_view text) {
  // An elided constant may stand for gigabytes.
  return xla::ParseAndReturnUnverifiedModule(
      text, {},
      xla::HloParserOptions().set_fill_shortform_constants_with_random_values(
          false));
}

std::string PrintWithXla(const xla::HloModule& module) {
  return module.ToString(xla::HloPrintOptions()
                             .set_print_large_constants(true)
                             .set_print_operand_shape(false)
                             .set_print_program_shape(false));
}

void ExportComputation(
    const xla::HloComputation& source,
    absl::FunctionRef<InstructionId(const HloInstruction*)> id_of,
    absl::FunctionRef<ComputationId(const xla::HloComputation*)> callee_id_of,
    Module& graph) {
  const ComputationId parent = callee_id_of(&source);
  Computation& computation = graph.computations[parent];
  computation = {.name = std::string(source.name()),
                 .root = id_of(source.root_instruction()),
                 .is_fusion = source.IsFusionComputation()};
  for (const HloInstruction* member : source.instructions()) {
    Instruction copy = {
        .parent = parent,
        .opcode = std::string(xla::HloOpcodeString(member->opcode())),
        .name = std::string(member->name())};
    for (auto* input : member->operands()) {
      copy.operands.push_back(id_of(input));
    }
    for (auto* input : member->control_predecessors()) {
      copy.control_predecessors.push_back(id_of(input));
    }
    if (member->opcode() == HloOpcode::kParameter) {
      copy.literal = absl::StrCat(member->parameter_number());
    }
    for (auto* callee : member->called_computations()) {
      copy.callees.push_back({"calls", callee_id_of(callee)});
    }
    computation.instructions.push_back(id_of(member));
    graph[computation.instructions.back()] = std::move(copy);
  }
}

XlaModule::XlaModule(const Module& model)
    : model_(model), module_(model.name, xla::HloModuleConfig()) {}

absl::Status XlaModule::Build() {
  const std::vector<ComputationId> order = *CalleesFirst(model_);
  for (ComputationId id : order) HLOFUZZ_RETURN_IF_ERROR(AddComputation(id));
  return absl::OkStatus();
}

absl::Status XlaModule::AddComputation(ComputationId id) {
  const Computation& source = model_.computations[id];
  xla::HloComputation::Builder builder(source.name);
  instructions_.resize(model_.instructions.size());
  const std::vector<InstructionId> order = *TopologicalOrder(model_, id);
  for (InstructionId member : order) {
    absl::StatusOr<Owned> created = Create(member);
    if (!created.ok()) {
      unbuilt_ = member;
      return created.status();
    }
    instructions_[member] = builder.AddInstruction(*std::move(created));
    for (InstructionId input : model_[member].control_predecessors) {
      HLOFUZZ_RETURN_IF_ERROR(
          instructions_[input]->AddControlDependencyTo(instructions_[member]));
    }
  }
  auto built = builder.Build(instructions_[source.root]);
  if (!source.thread.empty()) built->SetExecutionThread(source.thread);
  xla::HloComputation* added =
      id == model_.entry ? module_.AddEntryComputation(std::move(built))
                         : module_.AddEmbeddedComputation(std::move(built));
  computations_[id] = added;
  xla_computation_ids_[id] = added->unique_id();
  our_computation_ids_[added->unique_id()] = id;
  for (InstructionId member : order) Remember(member);
  return absl::OkStatus();
}

void XlaModule::Remember(InstructionId id) {
  const int unique_id = instructions_[id]->unique_id();
  if (id >= xla_instruction_ids_.size()) {
    xla_instruction_ids_.resize(instructions_.size(), kUnusedXlaId);
  }
  if (unique_id >= our_instruction_ids_.size()) {
    our_instruction_ids_.resize(unique_id + instructions_.size(), kNoId);
  }
  xla_instruction_ids_[id] = unique_id;
  our_instruction_ids_[unique_id] = id;
}

absl::StatusOr<const xla::Shape*> XlaModule::ShapeOf(const std::string& text) {
  if (const auto found = shapes_.find(text); found != shapes_.end()) {
    return &found->second;
  }
  HLOFUZZ_ASSIGN_OR_RETURN(xla::Shape shape, xla::ParseShape(text));
  return &(shapes_[text] = std::move(shape));
}

absl::StatusOr<XlaModule::Owned> XlaModule::Create(InstructionId id) {
  const Instruction& source = model_[id];
  Owned created;
  if (IsDomain(source)) {
    const DomainSides sides = SidesOf(source);
    HLOFUZZ_ASSIGN_OR_RETURN(const xla::Shape* shape, ShapeOf(source.shape));
    HLOFUZZ_ASSIGN_OR_RETURN(auto operand_side,
                             MakeMetadata(sides.kind, sides.operand_side));
    HLOFUZZ_ASSIGN_OR_RETURN(auto user_side,
                             MakeMetadata(sides.kind, sides.user_side));
    created = HloInstruction::CreateDomain(
        *shape, instructions_[source.operands[0]], std::move(operand_side),
        std::move(user_side));
  } else if (source.attributes.empty() || IsPlainCustomCall(source)) {
    HLOFUZZ_ASSIGN_OR_RETURN(const xla::Shape* shape, ShapeOf(source.shape));
    created = CreateDirectly(source, *shape);
  }
  if (created == nullptr) return CreateFromProto(id);
  created->SetAndSanitizeName(source.name);
  return created;
}

// The bulk of generated modules, several times faster than through a proto.
XlaModule::Owned XlaModule::CreateDirectly(const Instruction& source,
                                           const xla::Shape& shape) {
  const IdList& operands = source.operands;
  if (int64_t number = 0; source.opcode == "parameter" &&
                          absl::SimpleAtoi(source.literal, &number)) {
    return HloInstruction::CreateParameter(number, shape, source.name);
  }
  if (source.opcode == "constant" && source.literal == "0" &&
      source.shape == kScalarShape) {
    return HloInstruction::CreateConstant(xla::LiteralUtil::Zero(xla::F32));
  }
  if (IsPlainCustomCall(source)) {
    return HloInstruction::CreateCustomCall(shape, instructions(operands),
                                            "op");
  }
  if (source.opcode == "negate" && operands.size() == 1) {
    return HloInstruction::CreateUnary(shape, HloOpcode::kNegate,
                                       instructions_[operands[0]]);
  }
  if (source.opcode == "add" && operands.size() == 2) {
    return HloInstruction::CreateBinary(shape, HloOpcode::kAdd,
                                        instructions_[operands[0]],
                                        instructions_[operands[1]]);
  }
  return nullptr;
}

absl::StatusOr<XlaModule::Owned> XlaModule::CreateFromProto(InstructionId id) {
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string bytes,
                           WriteInstructionProto(model_, id));
  xla::HloInstructionProto proto;
  if (!proto.ParseFromString(bytes)) return Invalid("its text isn't UTF-8");
  // The caller adds these, for every way of creating an instruction.
  proto.clear_control_predecessor_ids();
  absl::flat_hash_map<int64_t, HloInstruction*> operands;
  for (InstructionId operand : model_[id].operands) {
    operands[operand] = instructions_[operand];
  }
  HLOFUZZ_ASSIGN_OR_RETURN(Owned created, HloInstruction::CreateFromProto(
                                              proto, operands, computations_));
  created->ClearUniqueIdInternal();
  return created;
}

absl::Status XlaModule::Mirror(const Edit& edit) {
  if (edit.verb == Verb::kAddComputation) {
    return AddComputation(edit.computation);
  }
  xla::HloComputation* parent = computation(edit.computation);
  if (edit.verb == Verb::kRemoveComputation) {
    return module_.RemoveEmbeddedComputation(parent);
  }
  instructions_.resize(model_.instructions.size());
  HloInstruction*& target = instructions_[edit.target];
  switch (edit.verb) {
    case Verb::kRemove:
      HLOFUZZ_RETURN_IF_ERROR(target->DropAllControlDeps());
      return parent->RemoveInstruction(target);
    case Verb::kSetOperand:
      return target->ReplaceOperandWith(edit.operand_index,
                                        instruction(edit.input));
    case Verb::kAddControl:
      return instruction(edit.input)->AddControlDependencyTo(target);
    case Verb::kRemoveControl:
      return instruction(edit.input)->RemoveControlDependencyTo(target);
    case Verb::kSetRoot:
      parent->set_root_instruction(target);
      return absl::OkStatus();
    default: {
      HLOFUZZ_ASSIGN_OR_RETURN(Owned created, Create(edit.target));
      target = parent->AddInstruction(std::move(created));
      Remember(edit.target);
      return absl::OkStatus();
    }
  }
}

Module XlaModule::Export() {
  Module result;
  result.entry = model_.entry;
  result.instructions.resize(model_.instructions.size());
  result.computations.resize(model_.computations.size());
  absl::flat_hash_map<const HloInstruction*, InstructionId> made_by_xla;
  const auto id_of = [&](const HloInstruction* instruction) {
    const InstructionId id = OurInstructionId(instruction->unique_id());
    if (id != kNoId) return id;
    const auto [entry, is_new] =
        made_by_xla.try_emplace(instruction, result.instructions.size());
    if (is_new) result.instructions.emplace_back();
    return entry->second;
  };
  const auto callee_id_of = [&](const xla::HloComputation* computation) {
    return OurComputationId(computation->unique_id());
  };
  for (const xla::HloComputation* source : module_.computations()) {
    if (callee_id_of(source) == kNoId) continue;
    ExportComputation(*source, id_of, callee_id_of, result);
  }
  return result;
}

int64_t XlaModule::XlaInstructionId(InstructionId id) const {
  return id >= 0 && id < xla_instruction_ids_.size() ? xla_instruction_ids_[id]
                                                     : kUnusedXlaId;
}

InstructionId XlaModule::OurInstructionId(int64_t unique_id) const {
  return unique_id >= 0 && unique_id < our_instruction_ids_.size()
             ? our_instruction_ids_[unique_id]
             : kNoId;
}

int64_t XlaModule::XlaComputationId(ComputationId id) const {
  return FindOr(xla_computation_ids_, id, kUnusedXlaId);
}

ComputationId XlaModule::OurComputationId(int64_t unique_id) const {
  return FindOr(our_computation_ids_, unique_id, kNoId);
}

}  // namespace hlofuzz
