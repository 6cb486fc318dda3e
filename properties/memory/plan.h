// Memory plans as cases.

#ifndef HLOFUZZ_PROPERTIES_MEMORY_PLAN_H_
#define HLOFUZZ_PROPERTIES_MEMORY_PLAN_H_

#include "hlo/memory/plan.h"
#include "properties/property.h"

namespace hlofuzz {

inline constexpr char kDumpProperty[] = "memory-dump";
inline constexpr char kCompiledPlanProperty[] = "memory-compiled";
// It counts the "plans", and the "reads" that were checked in them.
inline constexpr char kPlanTable[] = "memory_plans";

// Checks the plan in the module's listed order, and in `orders` - 1 others. A
// failure's narrowed case is one of kDumpProperty, if `narrows`.
Outcome JudgePlan(const PlannedModule& planned, int orders = 1,
                  bool narrows = false);

// The subject of kDumpProperty.
const Subject& DumpSubject();

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_MEMORY_PLAN_H_
