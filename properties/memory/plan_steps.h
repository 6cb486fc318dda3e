// A memory plan as the edits of a reproducer.

#ifndef HLOFUZZ_PROPERTIES_MEMORY_PLAN_STEPS_H_
#define HLOFUZZ_PROPERTIES_MEMORY_PLAN_STEPS_H_

#include <set>

#include "absl/status/statusor.h"
#include "hlo/memory/plan.h"
#include "hlo/step.h"

namespace hlofuzz {

// With only these allocations, and what lies in them.
Case CaseOfPlan(const PlannedModule& planned,
                const std::set<int64_t>& allocations);

absl::StatusOr<MemoryPlan> PlanOfCase(const Case& test_case);

// A step's argument, as a count of bytes.
absl::StatusOr<int64_t> BytesInStep(const Step& step, size_t argument);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_MEMORY_PLAN_STEPS_H_
