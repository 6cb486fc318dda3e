#ifndef HLOFUZZ_PROPERTIES_PARTITION_TRIGGERS_H_
#define HLOFUZZ_PROPERTIES_PARTITION_TRIGGERS_H_

#include "properties/triggers.h"

namespace hlofuzz {

// For defects of resharding, which no one operation causes. Each sharding that
// is of all these kinds becomes a replicated one.
std::optional<Case> WithoutShardings(const Case& original, const Names& kinds);
absl::Status CheckKindsOfSharding(const Names& kinds);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PARTITION_TRIGGERS_H_
