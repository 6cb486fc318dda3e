#include "subject/xla/planning/schedulers.h"

#include "base/status.h"
#include "xla/hlo/transforms/simplifiers/hlo_memory_scheduler.h"

namespace hlofuzz {

int64_t BytesOfXlaValue(const xla::BufferValue& value) {
  return xla::ShapeUtil::ByteSizeOf(value.shape(), /*pointer_size=*/8);
}

absl::StatusOr<xla::HloSchedule> ScheduleWithXla(const xla::HloModule& module,
                                                 const std::string& scheduler,
                                                 int64_t* peak_bytes) {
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
          xla::ComputationSchedulerToModuleScheduler(algorithm), {},
          peak_bytes);
  }
  return Invalid("there is no scheduler named ", scheduler);
}

}  // namespace hlofuzz
