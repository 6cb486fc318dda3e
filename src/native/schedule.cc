#include "native/schedule.h"

#include <algorithm>

#include "base/status.h"
#include "hlo/wire/wire.pb.h"

namespace hlofuzz::native {
namespace {

bool NeedsSequence(const Module& module, ComputationId id) {
  return module.HasComputation(id) && !module.computations[id].is_fusion;
}

bool IsMember(const Module& module, InstructionId id, ComputationId parent) {
  return module.HasInstruction(id) && module[id].parent == parent;
}

absl::Status VerifySequence(const Module& module, ComputationId computation,
                            IdSpan sequence, std::vector<char>& placed) {
  const Computation& owner = module.computations[computation];
  for (InstructionId id : sequence) {
    if (!IsMember(module, id, computation)) {
      return Invalid("instruction ", id, " is not in ", owner.name);
    }
    const Instruction& instruction = module[id];
    if (placed[id]) return Invalid(instruction.name, " is scheduled twice");
    for (const IdList* inputs :
         {&instruction.operands, &instruction.control_predecessors}) {
      for (InstructionId input : *inputs) {
        if (placed[input]) continue;
        return Invalid(instruction.name, " is not scheduled after ",
                       module[input].name);
      }
    }
    placed[id] = true;
  }
  if (sequence.size() != owner.instructions.size()) {
    return Invalid("the sequence of ", owner.name, " lacks instructions");
  }
  return absl::OkStatus();
}

// Finds each instruction's slot: a survivor's is its rank, counting from 1, and
// a new instruction's is the highest among its predecessors, or 0.
class Slots {
 public:
  explicit Slots(const Module& module)
      : module_(module), slots_(module.instructions.size(), kUnknown) {}

  std::vector<InstructionId> Repair(ComputationId computation, IdSpan stale) {
    std::vector<InstructionId> survivors;
    survivors.reserve(stale.size());
    for (InstructionId id : stale) {
      if (!IsMember(module_, id, computation)) continue;
      survivors.push_back(id);
      slots_[id] = survivors.size();
    }
    const auto& members = module_.computations[computation].instructions;
    std::vector<InstructionId> added;
    for (InstructionId id : members) {
      if (slots_[id] == kUnknown) Place(id, added);
    }
    if (added.empty()) return survivors;
    // Both steps are stable: within a slot the survivor leads, and the new
    // instructions follow with predecessors first.
    const auto slot = [this](InstructionId id) { return slots_[id]; };
    std::ranges::stable_sort(added, {}, slot);
    std::vector<InstructionId> sequence(survivors.size() + added.size());
    std::ranges::merge(survivors, added, sequence.begin(), {}, slot, slot);
    return sequence;
  }

 private:
  static constexpr int32_t kUnknown = -1;

  // Appends `start` to `added`, after the new instructions that it needs.
  void Place(InstructionId start, std::vector<InstructionId>& added) {
    stack_ = {start};
    while (!stack_.empty()) {
      const InstructionId id = stack_.back();
      if (slots_[id] != kUnknown) {
        stack_.pop_back();
        continue;
      }
      int32_t slot = 0;
      for (const IdList* inputs :
           {&module_[id].operands, &module_[id].control_predecessors}) {
        for (InstructionId input : *inputs) {
          if (slots_[input] == kUnknown) stack_.push_back(input);
          slot = std::max(slot, slots_[input]);
        }
      }
      if (stack_.back() != id) continue;
      slots_[id] = slot;
      added.push_back(id);
    }
  }

  const Module& module_;
  std::vector<int32_t> slots_;
  std::vector<InstructionId> stack_;
};

}  // namespace

absl::Status Schedule::Verify() const {
  const Module& module = *module_;
  for (ComputationId id = 0; id < module.computations.size(); ++id) {
    if (NeedsSequence(module, id) && !sequences_.contains(id)) {
      return Invalid(module.computations[id].name, " has no sequence");
    }
  }
  std::vector<char> placed(module.instructions.size());
  for (const auto& [id, sequence] : sequences_) {
    if (!NeedsSequence(module, id)) {
      return Invalid("computation ", id, " must not have a sequence");
    }
    HLOFUZZ_RETURN_IF_ERROR(VerifySequence(module, id, sequence, placed));
  }
  return absl::OkStatus();
}

absl::Status Schedule::Update() { return UpdateThreads({}); }

absl::Status Schedule::UpdateThreads(const Threads& threads) {
  const Module& module = *module_;
  Sequences updated;
  Slots slots(module);
  std::vector<char> placed(module.instructions.size());
  for (ComputationId id = 0; id < module.computations.size(); ++id) {
    const auto stale = sequences_.find(id);
    const bool was_scheduled = stale != sequences_.end();
    if (!RunsOn(module.computations[id], threads)) {
      if (was_scheduled) updated.insert(*stale);
    } else if (NeedsSequence(module, id)) {
      updated[id] =
          slots.Repair(id, was_scheduled ? IdSpan(stale->second) : IdSpan());
      HLOFUZZ_RETURN_IF_ERROR(
          At("the survivors' order cannot be kept",
             VerifySequence(module, id, updated[id], placed)));
    }
  }
  sequences_ = std::move(updated);
  return absl::OkStatus();
}

std::string ScheduleProtoOf(const Sequences& sequences) {
  wire::Schedule proto;
  for (const auto& [id, sequence] : sequences) {
    (*proto.mutable_sequences())[id].mutable_instruction_ids()->Add(
        sequence.begin(), sequence.end());
  }
  return proto.SerializeAsString();
}

absl::StatusOr<std::string> Schedule::ToProto() const {
  HLOFUZZ_RETURN_IF_ERROR(Verify());
  return ScheduleProtoOf(sequences_);
}

absl::StatusOr<Schedule> Schedule::CreateFromProto(const Module& module,
                                                   absl::string_view proto) {
  wire::Schedule parsed;
  if (!parsed.ParseFromArray(proto.data(), proto.size())) {
    return Invalid("not an HloScheduleProto");
  }
  // An id that doesn't fit must not wrap around to one that exists.
  const auto narrow = [](int64_t id) -> int32_t {
    return std::in_range<int32_t>(id) ? id : kNoId;
  };
  Schedule schedule(module);
  for (const auto& entry : parsed.sequences()) {
    auto& sequence = schedule.sequences_[narrow(entry.first)];
    for (int64_t id : entry.second.instruction_ids()) {
      sequence.push_back(narrow(id));
    }
  }
  HLOFUZZ_RETURN_IF_ERROR(schedule.Verify());
  return schedule;
}

}  // namespace hlofuzz::native
