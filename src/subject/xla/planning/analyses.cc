// XLA's dataflow and alias analyses, orderings and live ranges.

#include "base/status.h"
#include "hlo/opcodes.h"
#include "hlo/text/format.h"
#include "subject/parts.h"
#include "subject/xla/planning/schedulers.h"
#include "subject/xla/xla_module.h"
#include "xla/hlo/analysis/hlo_alias_analysis.h"
#include "xla/hlo/analysis/hlo_ordering.h"
#include "xla/hlo/utils/hlo_live_range.h"

namespace hlofuzz {

namespace {

class XlaOrdering : public Ordering {
 public:
  XlaOrdering(std::unique_ptr<xla::HloOrdering> ordering,
              const xla::HloDataflowAnalysis& dataflow,
              const std::vector<xla::HloInstruction*>& instructions)
      : ordering_(std::move(ordering)),
        dataflow_(dataflow),
        instructions_(instructions) {}

  bool ExecutesBefore(InstructionId a, InstructionId b) const override {
    return ordering_->ExecutesBefore(instructions_[a], instructions_[b]);
  }
  bool MayInterfere(size_t a, size_t b) const override {
    return ordering_->MayInterfere(*dataflow_.values()[a],
                                   *dataflow_.values()[b], dataflow_);
  }

 private:
  const std::unique_ptr<xla::HloOrdering> ordering_;
  const xla::HloDataflowAnalysis& dataflow_;
  const std::vector<xla::HloInstruction*>& instructions_;
};

class XlaAnalyzedModule : public AnalyzedModule {
 public:
  explicit XlaAnalyzedModule(const Module& model) : model_(model) {}

  absl::Status Parse() {
    HLOFUZZ_ASSIGN_OR_RETURN(module_, ParseWithXla(WriteText(model_)));
    absl::flat_hash_map<absl::string_view, InstructionId> by_name;
    for (InstructionId id = 0; id < model_.instructions.size(); ++id)
      by_name[model_[id].name] = id;
    instructions_.resize(model_.instructions.size());
    for (xla::HloComputation* computation : module_->computations()) {
      for (xla::HloInstruction* instruction : computation->instructions()) {
        const auto found = by_name.find(instruction->name());
        if (found == by_name.end())
          return Skip("XLA's parser changes the name of an instruction");
        ids_[instructions_[found->second] = instruction] = found->second;
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<ScheduleWithPeak> Schedule(
      const std::string& scheduler) override {
    ScheduleWithPeak result;
    HLOFUZZ_ASSIGN_OR_RETURN(
        const xla::HloSchedule schedule,
        ScheduleWithXla(*module_, scheduler, &result.peak_bytes));
    for (const xla::HloComputation* computation : module_->computations()) {
      if (schedule.is_computation_scheduled(computation))
        result.sequences[model_[ids_.at(computation->root_instruction())]
                             .parent] = IdsOf(schedule.sequence(computation));
    }
    return result;
  }

  absl::StatusOr<std::vector<AnalyzedValue>> Dataflow(bool is_ssa) override {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto dataflow,
                             xla::HloDataflowAnalysis::Run(*module_, is_ssa));
    return ValuesOf(*dataflow);
  }

  absl::StatusOr<std::vector<AnalyzedValue>> Aliases() override {
    HLOFUZZ_RETURN_IF_ERROR(Analyze());
    const xla::HloDataflowAnalysis& dataflow = aliases_->dataflow_analysis();
    std::vector<AnalyzedValue> values = ValuesOf(dataflow);
    for (size_t i = 0; i < values.size(); ++i) {
      values[i].buffer =
          aliases_->GetBufferContainingValue(*dataflow.values()[i]).id();
      values[i].buffer_lives_out =
          aliases_->ValueLivesOut(*dataflow.values()[i]);
    }
    return values;
  }

  absl::StatusOr<LiveRanges> LiveRangesOf(const Sequences& sequences) override {
    LiveRanges result;
    HLOFUZZ_ASSIGN_OR_RETURN(result.values, Aliases());
    const xla::HloSchedule schedule = ScheduleOf(sequences);
    HLOFUZZ_ASSIGN_OR_RETURN(
        const auto ranges,
        xla::HloLiveRange::Run(schedule, *aliases_,
                               module_->entry_computation()));
    result.order = IdsOf(ranges->flattened_instruction_sequence());
    for (size_t i = 0; i < result.values.size(); ++i) {
      const auto found = ranges->buffer_live_ranges().find(
          aliases_->dataflow_analysis().values()[i]);
      if (found == ranges->buffer_live_ranges().end()) continue;
      result.values[i].start = found->second.start;
      result.values[i].end = found->second.end;
    }
    return result;
  }

  absl::StatusOr<std::unique_ptr<Ordering>> NewOrdering(
      const Sequences* sequences) override {
    HLOFUZZ_RETURN_IF_ERROR(Analyze());
    std::unique_ptr<xla::HloOrdering> ordering;
    if (sequences == nullptr) {
      ordering = std::make_unique<xla::DependencyHloOrdering>(module_.get());
    } else {
      ordering =
          std::make_unique<xla::SequentialHloOrdering>(ScheduleOf(*sequences));
    }
    return std::make_unique<XlaOrdering>(
        std::move(ordering), aliases_->dataflow_analysis(), instructions_);
  }

 private:
  absl::Status Analyze() {
    if (aliases_ == nullptr) {
      HLOFUZZ_ASSIGN_OR_RETURN(aliases_,
                               xla::HloAliasAnalysis::Run(module_.get()));
    }
    return absl::OkStatus();
  }

  std::vector<InstructionId> IdsOf(
      const xla::HloInstructionSequence& sequence) const {
    std::vector<InstructionId> ids;
    for (const xla::HloInstruction* instruction : sequence.instructions())
      ids.push_back(ids_.at(instruction));
    return ids;
  }

  xla::HloSchedule ScheduleOf(const Sequences& sequences) const {
    xla::HloSchedule schedule(module_.get());
    for (const auto& [computation, sequence] : sequences) {
      for (InstructionId id : sequence)
        schedule.GetOrCreateSequence(instructions_[id]->parent())
            .push_back(instructions_[id]);
    }
    return schedule;
  }

  ValuePosition PositionOf(const xla::HloPosition& position) const {
    return {ids_.at(position.instruction),
            {position.index.begin(), position.index.end()}};
  }

  std::vector<AnalyzedValue> ValuesOf(
      const xla::HloDataflowAnalysis& dataflow) const {
    std::vector<AnalyzedValue> values;
    absl::flat_hash_map<const xla::HloValue*, size_t> numbers;
    for (const xla::HloValue* value : dataflow.values()) {
      AnalyzedValue& own = values.emplace_back(
          AnalyzedValue{.home = PositionOf(value->defining_position()),
                        .lives_out = value->live_out_of_module(),
                        .bytes = BytesOfXlaValue(*value)});
      numbers[value] = values.size() - 1;
      for (const xla::HloUse& use : value->GetUses())
        own.users.push_back(ids_.at(use.instruction));
    }
    for (xla::HloInstruction* instruction : instructions_) {
      if (instruction == nullptr) continue;
      for (const auto& [index, set] :
           dataflow.GetInstructionValueSet(instruction)) {
        for (const xla::HloValue* value : set.values())
          values[numbers.at(value)].positions.push_back(
              PositionOf({instruction, index}));
      }
    }
    return values;
  }

  const Module& model_;
  std::unique_ptr<xla::HloModule> module_;
  std::vector<xla::HloInstruction*> instructions_;
  absl::flat_hash_map<const xla::HloInstruction*, InstructionId> ids_;
  std::unique_ptr<xla::HloAliasAnalysis> aliases_;
};

class XlaAnalyses : public MemoryAnalyses {
  absl::StatusOr<std::unique_ptr<AnalyzedModule>> Analyze(
      const Module& module) const override {
    auto loaded = std::make_unique<XlaAnalyzedModule>(module);
    HLOFUZZ_RETURN_IF_ERROR(loaded->Parse());
    return loaded;
  }
};

}  // namespace

const MemoryAnalyses& XlaMemoryAnalyses() {
  static const XlaAnalyses kAnalyses;
  return kAnalyses;
}

}  // namespace hlofuzz
