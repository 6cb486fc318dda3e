// XLA's copy insertion and buffer assignment, in the order of its back ends.

#include "base/status.h"
#include "hlo/memory/plan_reader.h"
#include "hlo/text/format.h"
#include "subject/parts.h"
#include "subject/xla/planning/schedulers.h"
#include "subject/xla/xla_module.h"
#include "xla/hlo/transforms/simplifiers/flatten_call_graph.h"
#include "xla/hlo/transforms/simplifiers/hlo_dce.h"
#include "xla/service/buffer_assignment.h"
#include "xla/service/copy_insertion.h"

namespace hlofuzz {

namespace {

absl::Status RunOn(xla::HloModule& module, xla::HloPassInterface&& pass) {
  absl::Status status = pass.Run(&module).status();
  module.Cleanup();
  return status;
}

absl::Status RemoveCopiesLate(xla::HloModule& module,
                              xla::CopyInsertion& copies) {
  HLOFUZZ_RETURN_IF_ERROR(copies.RemoveUnnecessaryCopies(&module));
  xla::HloSchedule schedule = module.schedule();
  module.clear_schedule();
  HLOFUZZ_RETURN_IF_ERROR(copies.AddSpecialCaseCopies(&module));
  HLOFUZZ_RETURN_IF_ERROR(xla::HloDCE().Run(&module).status());
  HLOFUZZ_RETURN_IF_ERROR(schedule.Update());
  return module.set_schedule(std::move(schedule));
}

absl::Status InsertCopiesAndSchedule(xla::HloModule& module,
                                     const PlanOptions& options) {
  module.clear_schedule();
  xla::CopyInsertion copies(nullptr, options.analyzes_regions ? -1 : 0);
  HLOFUZZ_RETURN_IF_ERROR(RunOn(module, xla::FlattenCallGraph()));
  HLOFUZZ_RETURN_IF_ERROR(RunOn(module, xla::HloDCE()));
  HLOFUZZ_RETURN_IF_ERROR(copies.Run(&module).status());
  HLOFUZZ_RETURN_IF_ERROR(RunOn(module, xla::HloDCE()));
  HLOFUZZ_ASSIGN_OR_RETURN(xla::HloSchedule schedule,
                           ScheduleWithXla(module, options.scheduler, nullptr));
  HLOFUZZ_RETURN_IF_ERROR(module.set_schedule(std::move(schedule)));
  return options.removes_copies_late ? RemoveCopiesLate(module, copies)
                                     : absl::OkStatus();
}

ValuePlacement PlacementOf(const xla::HloValue& value, BufferSlice slice) {
  return {std::string(value.instruction()->name()),
          {value.index().begin(), value.index().end()},
          slice};
}

absl::StatusOr<MemoryPlan> PlanOfBuffers(const xla::HloModule& module) {
  HLOFUZZ_ASSIGN_OR_RETURN(const auto aliases,
                           xla::HloAliasAnalysis::Run(&module));
  MemoryPlan plan = {.is_complete = true};
  for (const xla::HloBuffer& buffer : aliases->buffers()) {
    Allocation& allocation = plan.allocations[buffer.id()];
    allocation.is_live_out = aliases->BufferLivesOut(buffer);
    for (const xla::HloValue* value : buffer.values()) {
      plan.placements.push_back(
          PlacementOf(*value, {buffer.id(), 0, BytesOfXlaValue(*value)}));
      allocation.size = std::max(allocation.size, BytesOfXlaValue(*value));
    }
  }
  return plan;
}

// As a back end asks for it, position by position.
MemoryPlan QueriedPlan(const xla::BufferAssignment& assignment,
                       MemoryPlan plan) {
  plan.placements.clear();
  for (const xla::HloValue* value : assignment.dataflow_analysis().values()) {
    const auto unique =
        assignment.GetUniqueSlice(value->instruction(), value->index());
    const auto all =
        assignment.GetAllSlices(value->instruction(), value->index());
    if (unique.ok() && all == std::set{*unique} &&
        assignment.HasAllocationAt(value->instruction(), value->index()))
      plan.placements.push_back(PlacementOf(
          *value, {unique->index(), unique->offset(), unique->size()}));
  }
  return plan;
}

absl::Status AddAccounts(const xla::HloModule& module,
                         const xla::BufferAssignment& assignment,
                         PlannedModule& planned) {
  planned.accounts["its queries"] = QueriedPlan(assignment, planned.plan);
  HLOFUZZ_ASSIGN_OR_RETURN(planned.accounts["its text"],
                           ReadPlanText(assignment.ToString(), "its text"));
  xla::HloProto proto;
  *proto.mutable_hlo_module() = module.ToProto();
  *proto.mutable_buffer_assignment() = assignment.ToProto();
  HLOFUZZ_ASSIGN_OR_RETURN(
      planned.accounts["its proto"],
      ReadPlanProto(proto.SerializeAsString(), "its proto"));
  planned.reported_bytes = {
      assignment.GetStats().total_allocation_bytes,
      assignment.GetStats().maybe_live_out_allocation_bytes};
  return absl::OkStatus();
}

std::optional<xla::BufferAssignment::BufferIsolationOptions> IsolationOf(
    const PlanOptions& options) {
  if (options.isolated_values == 0) return std::nullopt;
  xla::BufferAssignment::BufferIsolationOptions isolation = {
      xla::HloValue::IdLessThan};
  isolation.config.set_isolation_fuel(options.isolated_values);
  isolation.config.set_isolation_padding_bytes(1);
  isolation.config.set_base_offset_bytes(options.alignment);
  isolation.config.add_isolation_colors(0);
  return isolation;
}

absl::Status AssignBuffers(xla::HloModule& module, const PlanOptions& options,
                           PlannedModule& planned) {
  if (options.heap_limit > 0)
    module.mutable_config()
        .mutable_debug_options()
        .set_xla_multiheap_size_constraint_per_heap(
            static_cast<int32_t>(options.heap_limit));
  std::unique_ptr<xla::HloOrdering> ordering;
  if (options.is_unordered) {
    ordering = std::make_unique<xla::DependencyHloOrdering>(&module);
  } else {
    ordering = std::make_unique<xla::SequentialHloOrdering>(module.schedule());
  }
  HLOFUZZ_ASSIGN_OR_RETURN(
      const auto assignment,
      xla::BufferAssigner::Run(
          &module, std::move(ordering), BytesOfXlaValue,
          [&](xla::LogicalBuffer::Color) { return options.alignment; },
          /*allocate_buffers_for_constants=*/true,
          xla::BufferAssigner::DefaultColorer(),
          /*must_not_live_out=*/std::nullopt, /*can_share_buffer=*/nullptr,
          /*preset_assignments=*/{}, /*private_stacks=*/{},
          /*heap_buffer_interval_compare=*/nullptr, IsolationOf(options)));
  MemoryPlan& plan = planned.plan;
  plan = {.alignment = options.alignment, .is_complete = true};
  for (const xla::BufferAllocation& allocation : assignment->Allocations())
    plan.allocations[allocation.index()] = {allocation.size(),
                                            allocation.maybe_live_out()};
  for (const xla::HloValue* value : assignment->dataflow_analysis().values()) {
    if (!assignment->HasAllocation(*value)) continue;
    const xla::BufferAllocation::Slice slice =
        assignment->GetAssignedAllocation(*value).GetSlice(*value);
    plan.placements.push_back(
        PlacementOf(*value, {slice.index(), slice.offset(), slice.size()}));
  }
  return AddAccounts(module, *assignment, planned);
}

class XlaBufferPlanner : public Planner {
  absl::StatusOr<PlannedModule> Plan(
      const Module& input, const PlanOptions& options) const override {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto module, ParseWithXla(WriteText(input)));
    HLOFUZZ_RETURN_IF_ERROR(InsertCopiesAndSchedule(*module, options));
    PlannedModule planned;
    if (options.skips_assignment) {
      HLOFUZZ_ASSIGN_OR_RETURN(planned.plan, PlanOfBuffers(*module));
    } else {
      HLOFUZZ_RETURN_IF_ERROR(AssignBuffers(*module, options, planned));
    }
    // The shorthand would hide the names of wrapped instructions.
    HLOFUZZ_ASSIGN_OR_RETURN(
        planned.module,
        ReadText(module->ToString(xla::HloPrintOptions()
                                      .set_syntax_sugar_async_ops(false)
                                      .set_print_operand_shape(false)
                                      .set_print_metadata(false))));
    return planned;
  }
};

}  // namespace

const Planner& XlaPlanner() {
  static const XlaBufferPlanner kPlanner;
  return kPlanner;
}

}  // namespace hlofuzz
