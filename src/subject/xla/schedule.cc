#include <sstream>

#include "absl/strings/str_split.h"
#include "subject/xla/graphs.h"
#include "xla/hlo/ir/hlo_schedule.h"

namespace hlofuzz {

namespace {

using xla::HloInstruction;

static_assert(sizeof(xla::HloSchedule) == 72 &&
                  sizeof(xla::HloInstructionSequence) == 48,
              "an edited hlo_schedule.h must keep its data members, since the "
              "library's HloModule holds a schedule");

class XlaSchedule : public ScheduleUnderTest {
 public:
  XlaSchedule(XlaModule& module, Threads threads)
      : module_(module),
        threads_(std::move(threads)),
        schedule_(&module.module()) {}

  // In both of XLA's ways.
  void SetSequence(ComputationId id, IdSpan sequence) override {
    const xla::HloComputation* computation = module_.computation(id);
    const auto instructions = module_.instructions(sequence);
    if (sequence.size() % 2 == 0)
      return schedule_.set_sequence(computation, instructions);
    schedule_.GetOrCreateSequence(computation) =
        xla::HloInstructionSequence(instructions);
  }
  void RemoveSequence(ComputationId computation) override {
    schedule_.remove_computation(module_.computation(computation));
  }
  Sequences Read() override { return Translate(schedule_); }
  absl::Status Verify() override { return schedule_.Verify(); }
  absl::Status Update() override { return schedule_.Update(AsSet(threads_)); }
  std::optional<absl::Status> Save() override {
    return schedule_.ToProto().status();
  }
  bool SkipsRemovedComputations() const override { return true; }
  absl::StatusOr<Sequences> RoundTrip() override {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto proto, schedule_.ToProto());
    return Load(proto);
  }
  absl::StatusOr<Sequences> LoadProtoOf(const Sequences& sequences) override {
    xla::HloScheduleProto proto;
    for (const auto& [computation, sequence] : sequences) {
      auto& ids =
          (*proto.mutable_sequences())[module_.XlaComputationId(computation)];
      for (InstructionId id : sequence) {
        ids.add_instruction_ids(module_.XlaInstructionId(id));
      }
    }
    return Load(proto);
  }
  std::optional<std::vector<InstructionId>> Printed() override {
    absl::flat_hash_map<absl::string_view, InstructionId> ids;
    for (const xla::HloComputation* owner : module_.module().computations()) {
      for (const HloInstruction* member : owner->instructions()) {
        ids[member->name()] = module_.OurInstructionId(member->unique_id());
      }
    }
    std::ostringstream text;
    text << schedule_;
    std::vector<InstructionId> named;
    for (absl::string_view word :
         absl::StrSplit(text.view(), absl::ByAnyChar(" \n,%"))) {
      if (ids.contains(word)) named.push_back(ids[word]);
    }
    return named;
  }

 private:
  absl::StatusOr<Sequences> Load(const xla::HloScheduleProto& proto) {
    HLOFUZZ_ASSIGN_OR_RETURN(
        const xla::HloSchedule loaded,
        xla::HloSchedule::CreateFromProto(&module_.module(), proto));
    return Translate(loaded);
  }

  Sequences Translate(const xla::HloSchedule& schedule) const {
    Sequences sequences;
    for (const auto& [computation, sequence] : schedule.sequences()) {
      auto& ids = sequences[module_.OurComputationId(computation)];
      for (int id : sequence.ids()) ids.push_back(module_.OurInstructionId(id));
    }
    return sequences;
  }

  XlaModule& module_;
  Threads threads_;
  xla::HloSchedule schedule_;
};

}  // namespace

std::unique_ptr<ScheduleUnderTest> XlaGraph::NewSchedule() {
  return std::make_unique<XlaSchedule>(xla_, threads_);
}

}  // namespace hlofuzz
