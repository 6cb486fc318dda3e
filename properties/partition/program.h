// What a case asks of a partitioner.

#ifndef HLOFUZZ_PROPERTIES_PARTITION_PROGRAM_H_
#define HLOFUZZ_PROPERTIES_PARTITION_PROGRAM_H_

#include "hlo/step.h"
#include "subject/partitioner.h"

namespace hlofuzz {

struct ShardedInput {
  // A Skip for a module that no front end would send.
  static absl::StatusOr<ShardedInput> Of(const Case& test_case);

  // The case's own or, if that is written for each device, a manual region
  // around it. Its results are then joined along their first dimension.
  Module module;
  PartitionOptions options;
};

// The sizes of the axes in the case's `shardy` step. None without one.
absl::StatusOr<Dimensions> ShardyMeshOf(const Case& test_case);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PARTITION_PROGRAM_H_
