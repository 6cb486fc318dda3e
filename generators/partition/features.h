#ifndef HLOFUZZ_GENERATORS_PARTITION_FEATURES_H_
#define HLOFUZZ_GENERATORS_PARTITION_FEATURES_H_

#include "generators/policy.h"

namespace hlofuzz::feature {

inline constexpr char kSharding[] = "sharding";
inline constexpr char kCollectives[] = "collectives";

HLOFUZZ_FEATURE(kReshard, 154, kSharding, "resharding", 8);
HLOFUZZ_FEATURE(kShift, 155, kSharding, "rotations and shifts", 6);
HLOFUZZ_FEATURE(kSortedTop, 156, kSharding, "tops of sorts", 3);

// These don't go by the policy.
HLOFUZZ_FEATURE(kShardy, 157, kSharding, "Shardy", 0);
HLOFUZZ_FEATURE(kSeveralAxes, 158, kSharding, "several axes", 0);
HLOFUZZ_FEATURE(kShuffledDevices, 159, kSharding, "shuffled devices", 0);
HLOFUZZ_FEATURE(kTiled, 160, kSharding, "tiled", 0);
HLOFUZZ_FEATURE(kPartlyReplicated, 161, kSharding, "partly replicated", 0);
HLOFUZZ_FEATURE(kReplicated, 162, kSharding, "replicated", 0);
HLOFUZZ_FEATURE(kOneDevice, 163, kSharding, "on one device", 0);
HLOFUZZ_FEATURE(kManualRegion, 164, kSharding, "manual regions", 0);
HLOFUZZ_FEATURE(kLeftOpen, 165, kSharding, "left to propagation", 0);
HLOFUZZ_FEATURE(kUneven, 166, kSharding, "uneven", 0);
HLOFUZZ_FEATURE(kEmptyShards, 167, kSharding, "fewer rows than devices", 0);

HLOFUZZ_FEATURE(kAllReduce, 168, kCollectives, "all-reduce", 20);
HLOFUZZ_FEATURE(kAllGather, 169, kCollectives, "all-gather", 20);
HLOFUZZ_FEATURE(kReduceScatter, 170, kCollectives, "reduce-scatter", 20);
HLOFUZZ_FEATURE(kAllToAll, 171, kCollectives, "all-to-all", 20);
HLOFUZZ_FEATURE(kPermute, 172, kCollectives, "collective-permute", 20);
HLOFUZZ_FEATURE(kGroupBroadcast, 173, kCollectives, "collective-broadcast", 2);
HLOFUZZ_FEATURE(kDeviceId, 174, kCollectives, "ids of devices", 12);

}  // namespace hlofuzz::feature

#endif  // HLOFUZZ_GENERATORS_PARTITION_FEATURES_H_
