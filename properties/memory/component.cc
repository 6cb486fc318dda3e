// Memory planning: schedulers, orderings, dataflow, heaps, copies and buffers.

#include "properties/component.h"

#include "generators/compile/steps.h"
#include "generators/memory/steps.h"
#include "properties/memory/analysis.h"
#include "properties/memory/plan.h"
#include "properties/memory/triggers.h"
#include "properties/programs/shrinks.h"

namespace hlofuzz {

extern const Property kMemoryHeap, kMemoryChunks;

namespace {

// A whole compiler plans the memory of any program.
const Property* AdoptPlannedProgram(const Property& property, Case& test_case) {
  const Property* compiled = FindProperty(kCompiledPlanProperty);
  if (&property.owner() != &compiled->owner() || test_case.document)
    return nullptr;
  const bool analyzes_regions = test_case.Has(verb::kRegionAnalysis);
  std::erase_if(test_case.steps,
                [](const Step& step) { return step.verb != verb::kDonate; });
  if (analyzes_regions)
    test_case.steps.push_back(
        {verb::kFlag, {"xla_cpu_copy_insertion_use_region_analysis", "true"}});
  return compiled;
}

}  // namespace

namespace components {

Component memory() {
  std::vector<Property> properties = {kMemoryHeap, kMemoryChunks};
  for (const auto family : {DataflowProperties, OrderingProperties,
                            SchedulerProperties, PlanProperties})
    std::ranges::move(family(), std::back_inserter(properties));
  return {
      .name = "memory",
      .properties = std::move(properties),
      .triggers = MemoryTriggers(),
      .shrinks = ProgramShrinks(),
      .xla_files = {"xla/hlo/analysis/hlo_alias_analysis.cc",
                    "xla/hlo/analysis/hlo_dataflow_analysis.cc",
                    "xla/hlo/analysis/hlo_ordering.cc",
                    "xla/hlo/transforms/simplifiers/hlo_memory_scheduler.cc",
                    "xla/hlo/utils/hlo_live_range.cc",
                    "xla/service/buffer_assignment.cc",
                    "xla/service/copy_insertion.cc",
                    "xla/service/heap_simulator/heap_simulator.cc",
                    "xla/service/hlo_buffer.cc", "xla/service/hlo_phi_graph.cc",
                    "xla/service/hlo_value.cc"},
      .fault_interval = 24,
      .shares_files = true,
      .cost = 16,
      .fuzzers_program = "memory_fuzzers_program",
      .tables = {{kPlanTable, {"plans", "reads"}}},
      .adopt = AdoptPlannedProgram};
}

}  // namespace components
}  // namespace hlofuzz
