// Schedules and domains.

#include "bench/workload.h"
#include "reference/schedule.h"

namespace hlofuzz::bench {
namespace {

constexpr int kSurvivorsPerNew = 99;

class ScheduleWorkload : public Workload {
 public:
  absl::Status SetUp(const Subject& subject, Input& input) override {
    module_ = &input.module();
    sequences_ = ListedSequences(*module_);
    HLOFUZZ_ASSIGN_OR_RETURN(loaded_, subject.Need<Graphs>().Load(*module_));
    Schedule(sequences_);
    return absl::OkStatus();
  }

 protected:
  void Schedule(const Sequences& sequences) {
    schedule_ = loaded_->NewSchedule();
    for (const auto& [id, sequence] : sequences)
      schedule_->SetSequence(id, sequence);
  }

  const Module* module_ = nullptr;
  Sequences sequences_;
  std::unique_ptr<LoadedModule> loaded_;
  std::unique_ptr<ScheduleUnderTest> schedule_;
  absl::Status status_;
};

class ScheduleVerify : public ScheduleWorkload {
  bool needs_reset() const override { return false; }
  void Run() override { status_ = schedule_->Verify(); }
  Mistake Check() override {
    if (!status_.ok()) return status_.ToString();
    Sequences reversed = sequences_;
    std::ranges::reverse(reversed[module_->entry]);
    Schedule(reversed);
    const bool accepted = schedule_->Verify().ok();
    Schedule(sequences_);
    const reference::Fault fault =
        reference::FindScheduleFault(*module_, reversed);
    return accepted && fault
               ? Mistake("it accepts a schedule in which " + *fault)
               : std::nullopt;
  }
};

// One instruction in a hundred is new to the schedule.
class ScheduleUpdate : public ScheduleWorkload {
  absl::Status SetUp(const Subject& subject, Input& input) override {
    HLOFUZZ_RETURN_IF_ERROR(ScheduleWorkload::SetUp(subject, input));
    // XLA has a known defect on a new instruction with control edges.
    std::vector<bool> is_ordered(module_->instructions.size());
    for (InstructionId id = 0; id < is_ordered.size(); ++id) {
      for (InstructionId earlier : (*module_)[id].control_predecessors) {
        is_ordered[id] = is_ordered[earlier] = true;
      }
    }
    for (auto& [computation, sequence] : sequences_) {
      std::erase_if(sequence, [&](InstructionId id) {
        return id % (kSurvivorsPerNew + 1) == kSurvivorsPerNew &&
               !is_ordered[id];
      });
    }
    return absl::OkStatus();
  }
  absl::Status Reset() override {
    Schedule(sequences_);
    return absl::OkStatus();
  }
  void Run() override { status_ = schedule_->Update(); }
  Mistake Check() override {
    if (!status_.ok()) return status_.ToString();
    const Sequences updated = schedule_->Read();
    if (auto fault = reference::FindScheduleFault(*module_, updated))
      return fault;
    return reference::FindReorderedSurvivor(*module_, sequences_, updated);
  }
};

class DomainRemove : public Workload {
  absl::Status SetUp(const Subject& subject, Input& input) override {
    subject_ = &subject;
    module_ = &input.with_domains();
    return absl::OkStatus();
  }
  absl::Status Reset() override {
    loaded_ = nullptr;
    HLOFUZZ_ASSIGN_OR_RETURN(loaded_, subject_->Load(*module_));
    remove_ = loaded_->PrepareDomainRemoval(kShardingKind);
    return absl::OkStatus();
  }
  void Run() override { removed_ = remove_(); }

  Mistake Check() override {
    if (!removed_.ok()) return removed_.status().ToString();
    const Module& before = *module_;
    const Module after = loaded_->Export();
    for (InstructionId id = 0; id < before.instructions.size(); ++id) {
      if (after.HasInstruction(id) == MustGo(id)) {
        return before[id].name + (MustGo(id) ? " is left" : " is gone");
      }
      IdList wrapped = before[id].operands;
      for (InstructionId& operand : wrapped) {
        while (MustGo(operand)) operand = before[operand].operands[0];
      }
      if (!MustGo(id) && after[id].operands != wrapped) {
        return before[id].name + " doesn't use what its domains wrapped";
      }
    }
    return std::nullopt;
  }
  bool MustGo(InstructionId id) const {
    return IsDomain((*module_)[id]) &&
           SidesOf((*module_)[id]).kind == kShardingKind;
  }

  const Subject* subject_ = nullptr;
  const Module* module_ = nullptr;
  std::unique_ptr<LoadedModule> loaded_;
  std::function<absl::StatusOr<bool>()> remove_;
  absl::StatusOr<bool> removed_;
};

}  // namespace

std::unique_ptr<Workload> NewScheduleVerify() {
  return std::make_unique<ScheduleVerify>();
}
std::unique_ptr<Workload> NewScheduleUpdate() {
  return std::make_unique<ScheduleUpdate>();
}
std::unique_ptr<Workload> NewDomainRemove() {
  return std::make_unique<DomainRemove>();
}

}  // namespace hlofuzz::bench
