#ifndef HLOFUZZ_SUBJECT_XLA_PLANNING_SCHEDULERS_H_
#define HLOFUZZ_SUBJECT_XLA_PLANNING_SCHEDULERS_H_

#include <string>

#include "absl/status/statusor.h"
#include "xla/hlo/ir/hlo_module.h"
#include "xla/hlo/ir/hlo_schedule.h"
#include "xla/service/buffer_value.h"

namespace hlofuzz {

// As on a CPU of 64 bits.
int64_t BytesOfXlaValue(const xla::BufferValue& value);

// See AnalyzedModule::Schedule.
absl::StatusOr<xla::HloSchedule> ScheduleWithXla(xla::HloModule& module,
                                                 absl::string_view scheduler,
                                                 int64_t* peak_bytes);

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_XLA_PLANNING_SCHEDULERS_H_
