// Whether a planner tells the same plan in each way that it has.

#ifndef HLOFUZZ_PROPERTIES_MEMORY_ACCOUNTS_H_
#define HLOFUZZ_PROPERTIES_MEMORY_ACCOUNTS_H_

#include "hlo/memory/plan.h"
#include "properties/property.h"

namespace hlofuzz {

Verdict CompareAccounts(const PlannedModule& planned);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_MEMORY_ACCOUNTS_H_
