#ifndef HLOFUZZ_GENERATORS_SCHEDULE_FEATURES_H_
#define HLOFUZZ_GENERATORS_SCHEDULE_FEATURES_H_

#include "generators/policy.h"

namespace hlofuzz::feature {

HLOFUZZ_FEATURE(kShuffledSchedule, 47, "schedules", "shuffled", 70);
HLOFUZZ_FEATURE(kMovedInSchedule, 48, "schedules", "instruction moved", 30);
HLOFUZZ_FEATURE(kDroppedFromSchedule, 49, "schedules", "instruction dropped",
                10);
HLOFUZZ_FEATURE(kRepeatedInSchedule, 50, "schedules", "instruction repeated",
                10);
HLOFUZZ_FEATURE(kForeignInSchedule, 51, "schedules", "foreign instruction", 10);
HLOFUZZ_FEATURE(kMissingSequence, 52, "schedules", "missing sequence", 8);
HLOFUZZ_FEATURE(kFusionSequence, 53, "schedules", "sequence for a fusion", 8);
HLOFUZZ_FEATURE(kStaleSchedule, 54, "schedules", "stale after edits", 25);
HLOFUZZ_FEATURE(kUnscheduledThread, 76, "threads", "unscheduled", 40);

}  // namespace hlofuzz::feature

#endif  // HLOFUZZ_GENERATORS_SCHEDULE_FEATURES_H_
