// The memory plans in an --xla_dump_to folder.

#ifndef HLOFUZZ_HLO_MEMORY_PLAN_READER_H_
#define HLOFUZZ_HLO_MEMORY_PLAN_READER_H_

#include <string>

#include "absl/status/statusor.h"
#include "hlo/memory/plan.h"

namespace hlofuzz {

// From a "buffer-assignment.txt". Errors start with "source:line".
absl::StatusOr<MemoryPlan> ReadPlanText(absl::string_view text,
                                        absl::string_view source);

// From an HloProto. NotFound if it has none.
absl::StatusOr<MemoryPlan> ReadPlanProto(absl::string_view bytes,
                                         absl::string_view source);

// The plan of the optimized module in this file, from the file itself or from
// the one beside it. NotFound if there is none.
absl::StatusOr<MemoryPlan> ReadPlanOfDump(const std::string& path,
                                          absl::string_view content);

// The file of the module that a "buffer-assignment.txt" belongs to. Empty for
// any other file.
std::string ModuleOfPlanFile(const std::string& path);

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_MEMORY_PLAN_READER_H_
