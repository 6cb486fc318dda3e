#ifndef HLOFUZZ_PROPERTIES_PARTITION_CHECK_H_
#define HLOFUZZ_PROPERTIES_PARTITION_CHECK_H_

#include "properties/property.h"

namespace hlofuzz {

inline constexpr char kPartitionTable[] = "partitioner";

// A subject with a Compiler runs the program. With any other, the reference
// interprets what its partitioner leaves.
Outcome CheckShardedValues(const Subject& subject, const Case& test_case);

// It interprets what the passes leave. Only if that differs is the program run,
// and the verdict is that run's.
Outcome CheckPartitionedValues(const Subject& subject, const Case& test_case);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PARTITION_CHECK_H_
