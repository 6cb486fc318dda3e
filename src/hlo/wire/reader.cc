#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "base/status.h"
#include "base/text.h"
#include "hlo/graph.h"
#include "hlo/instruction_count.h"
#include "hlo/wire/details.h"
#include "hlo/wire/format.h"
#include "hlo/wire/left_out.h"
#include "hlo/wire/outline.h"
#include "hlo/wire/reflection.h"
#include "hlo/wire/text.h"

namespace hlofuzz {
namespace {

const char* CalleeRole(const outline::Instruction& proto, int index,
                       bool on_predicate) {
  const std::string& opcode = proto.opcode();
  if (opcode == "while") return index == 0 ? "body" : "condition";
  if (opcode == "select-and-scatter") return index == 0 ? "select" : "scatter";
  if (opcode == "conditional") {
    if (!on_predicate) return "branch_computations";
    return index == 0 ? "true_computation" : "false_computation";
  }
  if (opcode == "fusion" || opcode == "async-start") return "calls";
  return opcode == "custom-call" || proto.called_computation_ids_size() > 1
             ? "called_computations"
             : "to_apply";
}

// For what belongs to no one instruction.
void MarkRootAsIncomplete(Module& module) {
  wire::MarkAsIncomplete(module[module.computations[module.entry].root]);
}

class ProtoReader {
 public:
  ProtoReader(const outline::Module& outline, absl::string_view source)
      : outline_(outline), source_(source) {}

  absl::StatusOr<Module> Read() {
    HLOFUZZ_RETURN_IF_ERROR(At(source_, ParseAllButInstructions()));
    module_.name = AsHloName(proto_.name());
    wire::PrintHeader(proto_, module_);
    HLOFUZZ_RETURN_IF_ERROR(At(source_, DeclareComputations()));
    for (ComputationId id = 0; id < proto_.computations_size(); ++id) {
      if (absl::Status status = ReadComputation(id); !status.ok()) {
        return At(absl::StrCat(source_, ": computation ",
                               module_.computations[id].name),
                  status);
      }
    }
    HLOFUZZ_RETURN_IF_ERROR(CheckWellFormed(module_, source_));
    HLOFUZZ_RETURN_IF_ERROR(At(source_, CheckScheduleIsComplete()));
    // Older XLA repeats the callee of the start on these, which text doesn't.
    for (Instruction& instruction : module_.instructions) {
      if (IsOneOf(instruction.opcode, {"async-update", "async-done"})) {
        instruction.callees.clear();
      }
    }
    if (wire::HasMoreThanText(proto_)) MarkRootAsIncomplete(module_);
    MakeNamesUnique(module_);
    Compact(module_);
    return std::move(module_);
  }

 private:
  using IdMap = absl::flat_hash_map<int64_t, int32_t>;

  static absl::StatusOr<int32_t> Find(const IdMap& ids, int64_t id,
                                      absl::string_view what) {
    const auto found = ids.find(id);
    if (found == ids.end()) return Invalid("no ", what, " has the id ", id);
    return found->second;
  }

  absl::Status ParseAllButInstructions() {
    if (!ParseBinary(outline_.unknown_fields(), proto_))
      return Invalid("the module's own fields are damaged");
    for (const outline::Computation& computation : outline_.computations()) {
      if (!ParseBinary(computation.unknown_fields(),
                       *proto_.add_computations())) {
        return Invalid("computation number ", proto_.computations_size(),
                       " is damaged");
      }
    }
    return absl::OkStatus();
  }

  absl::Status DeclareComputations() {
    absl::flat_hash_set<std::string> names;
    int64_t instructions = 0;
    for (const wire::Computation& proto : proto_.computations()) {
      std::string name = AsHloName(proto.name());
      while (!names.insert(name).second) {
        absl::StrAppend(&name, ".", names.size());
      }
      const ComputationId id = module_.AddComputation(std::move(name));
      if (!computations_.emplace(proto.id(), id).second) {
        return Invalid("two computations have the id ", proto.id());
      }
      instructions += outline_.computations(id).instructions_size();
    }
    if (instructions > kMaxInstructions) {
      return Invalid("more than the limit of ", kMaxInstructions,
                     " instructions");
    }
    module_.instructions.reserve(instructions);
    HLOFUZZ_ASSIGN_OR_RETURN(module_.entry,
                             Find(computations_, proto_.entry_computation_id(),
                                  "entry computation"));
    return absl::OkStatus();
  }

  absl::Status ReadComputation(ComputationId id) {
    const wire::Computation& proto = proto_.computations(id);
    Computation& computation = module_.computations[id];
    if (proto.execution_thread() != "main") {
      computation.thread = proto.execution_thread();
    }
    computation.is_fusion |= proto.is_fusion_computation();
    Attributes unused;
    computation.unknown_fields = wire::TakeCarried(proto, unused);

    // Newer XLA numbers instructions within their computation, and adds the
    // computation's id above bit 32 to some mentions but not to all.
    const auto& instructions = outline_.computations(id).instructions();
    IdMap ids(instructions.size());
    for (const outline::Instruction& instruction : instructions) {
      computation.instructions.push_back(module_.instructions.size());
      Instruction& added = module_.instructions.emplace_back();
      added.parent = id;
      added.name = AsHloName(instruction.name());
      if (!ids.emplace(LocalId(proto, instruction.id()),
                       computation.instructions.back())
               .second) {
        return Invalid("two instructions have the id ", instruction.id());
      }
      if (absl::Status status = details_.Read(instruction, added);
          !status.ok()) {
        return At(PlaceOf(added, ""), status);
      }
    }
    for (int i = 0; i < instructions.size(); ++i) {
      Instruction& instruction = module_[computation.instructions[i]];
      if (absl::Status status =
              ReadEdges(proto, instructions[i], ids, instruction);
          !status.ok()) {
        return At(PlaceOf(instruction, ""), status);
      }
    }
    HLOFUZZ_ASSIGN_OR_RETURN(
        computation.root, Find(ids, LocalId(proto, proto.root_id()), "root"));
    return At("schedule", ReadSequence(proto, ids, computation));
  }

  static int64_t LocalId(const wire::Computation& computation, int64_t id) {
    return id >> 32 == computation.id() ? id & 0xffffffff : id;
  }

  absl::Status ReadEdges(const wire::Computation& parent,
                         const outline::Instruction& proto, const IdMap& ids,
                         Instruction& out) {
    if (!out.literal.empty() && !proto.operand_ids().empty())
      return Invalid("cannot have operands");
    for (int64_t id : proto.operand_ids()) {
      HLOFUZZ_ASSIGN_OR_RETURN(out.operands.emplace_back(),
                               Find(ids, LocalId(parent, id), "operand"));
    }
    absl::flat_hash_set<InstructionId> seen;
    for (int64_t id : proto.control_predecessor_ids()) {
      HLOFUZZ_ASSIGN_OR_RETURN(
          const InstructionId input,
          Find(ids, LocalId(parent, id), "control predecessor"));
      if (seen.insert(input).second) out.control_predecessors.push_back(input);
    }
    return proto.called_computation_ids().empty() ? absl::OkStatus()
                                                  : ReadCallees(proto, out);
  }

  absl::Status ReadCallees(const outline::Instruction& proto,
                           Instruction& out) {
    const bool on_predicate =
        !out.operands.empty() &&
        absl::StartsWith(module_[out.operands[0]].shape, "pred");
    for (int64_t id : proto.called_computation_ids()) {
      HLOFUZZ_ASSIGN_OR_RETURN(const ComputationId callee,
                               Find(computations_, id, "called computation"));
      out.callees.push_back(
          {CalleeRole(proto, out.callees.size(), on_predicate), callee});
      if (out.opcode == "fusion") module_.computations[callee].is_fusion = true;
    }
    return absl::OkStatus();
  }

  absl::Status ReadSequence(const wire::Computation& proto, const IdMap& ids,
                            Computation& computation) {
    const auto found = proto_.schedule().sequences().find(proto.id());
    if (found == proto_.schedule().sequences().end()) return absl::OkStatus();
    std::vector<InstructionId> sequence;
    const InstructionId first = computation.instructions.front();
    std::vector<bool> placed(computation.instructions.size());
    for (int64_t proto_id : found->second.instruction_ids()) {
      HLOFUZZ_ASSIGN_OR_RETURN(
          const InstructionId id,
          Find(ids, LocalId(proto, proto_id), "instruction"));
      const auto is_placed = [&](int32_t input) -> bool {
        return placed[input - first];
      };
      if (!std::ranges::all_of(module_[id].operands, is_placed) ||
          !std::ranges::all_of(module_[id].control_predecessors, is_placed)) {
        return Invalid(module_[id].name, " comes before a predecessor");
      }
      if (is_placed(id)) return Invalid(module_[id].name, " comes twice");
      placed[id - first] = true;
      sequence.push_back(id);
    }
    if (sequence.size() != computation.instructions.size()) {
      return Invalid("instructions are missing");
    }
    computation.instructions = std::move(sequence);
    return absl::OkStatus();
  }

  // Another execution thread than the entry's may be left out as a whole.
  absl::Status CheckScheduleIsComplete() {
    module_.is_scheduled = proto_.has_schedule();
    if (!module_.is_scheduled) return absl::OkStatus();
    const auto has_sequence = [&](ComputationId id) {
      return proto_.schedule().sequences().count(proto_.computations(id).id()) >
             0;
    };
    absl::flat_hash_set<std::string> threads = {
        module_.computations[module_.entry].thread};
    for (ComputationId id : module_.ComputationIds()) {
      if (has_sequence(id)) threads.insert(module_.computations[id].thread);
    }
    for (ComputationId id : module_.ComputationIds()) {
      const Computation& computation = module_.computations[id];
      const bool scheduled = has_sequence(id);
      if (scheduled && computation.is_fusion) {
        return Invalid("the schedule has a sequence for fusion computation ",
                       computation.name);
      }
      if (!scheduled && !computation.is_fusion &&
          threads.contains(computation.thread)) {
        return Invalid("the schedule has no sequence for ", computation.name);
      }
    }
    return absl::OkStatus();
  }

  const outline::Module& outline_;
  wire::Module proto_;  // Without instructions.
  wire::DetailReader details_{proto_};
  absl::string_view source_;
  Module module_;
  IdMap computations_;
};

// Nothing if the bytes hold no module as this kind of message.
template <typename Outline, typename Wire>
std::optional<absl::StatusOr<Module>> ReadAs(absl::string_view bytes,
                                             ProtoEncoding encoding,
                                             absl::string_view source,
                                             absl::Status& text_error) {
  std::string binary;
  std::vector<SkippedField> skipped;
  if (encoding != ProtoEncoding::kBinary) {
    Wire whole;
    const absl::Status status =
        ParseTextFormat(WithoutByteOrderMark(bytes),
                        /*skip_unknown_fields=*/true, whole, &skipped);
    text_error.Update(status);
    if (!status.ok()) return std::nullopt;
    bytes = binary = Serialized(whole);
  }
  google::protobuf::Arena arena;
  const outline::Module* proto = outline::ParseModuleIn<Outline>(bytes, arena);
  if (!outline::IsModule(proto)) return std::nullopt;
  absl::StatusOr<Module> module = ProtoReader(*proto, source).Read();
  if (module.ok() && std::ranges::any_of(skipped, wire::MayChangeMeaning))
    MarkRootAsIncomplete(*module);
  return module;
}

}  // namespace

absl::StatusOr<Module> ReadProto(absl::string_view bytes,
                                 ProtoEncoding encoding,
                                 absl::string_view source) {
  absl::string_view rest = bytes;
  const absl::string_view delimited = outline::TakeDelimited(rest);
  const bool is_binary = encoding == ProtoEncoding::kBinary;
  if (is_binary && (ProtoHasMoreInstructionsThan(kMaxInstructions, bytes) ||
                    ProtoHasMoreInstructionsThan(kMaxInstructions, delimited)))
    return Invalid(source, ": more than the limit of ", kMaxInstructions,
                   " instructions");
  absl::Status error;
  for (const auto read : {ReadAs<outline::Snapshot, wire::Snapshot>,
                          ReadAs<outline::Hlo, wire::Hlo>,
                          ReadAs<outline::Module, wire::Module>}) {
    if (auto module = read(bytes, encoding, source, error))
      return *std::move(module);
  }
  if (is_binary) {
    if (auto module =
            ReadAs<outline::Hlo, wire::Hlo>(delimited, encoding, source, error))
      return *std::move(module);
  }
  if (!error.ok()) return Invalid(source, ":", error.message());
  return absl::NotFoundError(absl::StrCat(source, ": holds no HLO module"));
}

absl::StatusOr<Module> ReadModuleProto(absl::string_view bytes,
                                       absl::string_view source) {
  google::protobuf::Arena arena;
  const outline::Module* proto =
      outline::ParseModuleIn<outline::Module>(bytes, arena);
  if (proto == nullptr) return Invalid(source, ": no HloModuleProto");
  return ProtoReader(*proto, source).Read();
}

}  // namespace hlofuzz
