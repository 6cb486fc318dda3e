#include "subject/xla/planning/schedulers.h"

#include <algorithm>

#include "absl/strings/strip.h"
#include "base/status.h"
#include "subject/memory.h"
#include "xla/hlo/transforms/simplifiers/hlo_memory_scheduler.h"

namespace hlofuzz {

namespace {

xla::HloInstructionSequence WithInputsFirst(
    const xla::HloInstructionSequence& sequence) {
  std::vector<xla::HloInstruction*> order = sequence.instructions();
  std::ranges::stable_partition(order, [](const xla::HloInstruction* each) {
    return each->operands().empty() && each->control_predecessors().empty();
  });
  return xla::HloInstructionSequence(order);
}

}  // namespace

int64_t BytesOfXlaValue(const xla::BufferValue& value) {
  return xla::ShapeUtil::ByteSizeOf(value.shape(), /*pointer_size=*/8);
}

absl::StatusOr<xla::HloSchedule> ScheduleWithXla(xla::HloModule& module,
                                                 absl::string_view scheduler,
                                                 int64_t* peak_bytes) {
  if (scheduler == "trivial") {
    HLOFUZZ_RETURN_IF_ERROR(xla::HloTrivialScheduler().Run(&module).status());
    xla::HloSchedule schedule = module.schedule();
    module.clear_schedule();
    return schedule;
  }
  xla::MemorySchedulerPostprocessor postprocessor;
  if (absl::ConsumeSuffix(&scheduler, kInputsFirst))
    postprocessor = WithInputsFirst;
  if (scheduler == "default")
    return xla::ScheduleModule(&module, BytesOfXlaValue, {}, {}, peak_bytes);
  const std::pair<const char*, xla::MemorySchedulerAlgorithm> algorithms[] = {
      {"list", xla::ListMemoryScheduler},
      {"dfs", xla::DFSMemoryScheduler},
      {"bfs", xla::BFSMemoryScheduler},
      {"post-order", xla::PostOrderMemoryScheduler},
      {"best-of-each", xla::DefaultMemoryScheduler}};
  for (const auto& [name, algorithm] : algorithms) {
    if (scheduler == name)
      return xla::ScheduleModule(
          &module, BytesOfXlaValue,
          xla::ComputationSchedulerToModuleScheduler(algorithm, postprocessor),
          {}, peak_bytes);
  }
  return Invalid("there is no scheduler named ", scheduler);
}

}  // namespace hlofuzz
