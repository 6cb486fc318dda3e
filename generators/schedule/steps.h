#ifndef HLOFUZZ_GENERATORS_SCHEDULE_STEPS_H_
#define HLOFUZZ_GENERATORS_SCHEDULE_STEPS_H_

#include "hlo/step.h"

namespace hlofuzz::verb {

HLOFUZZ_VERB(kSchedule, "schedule", " C: (*)", /*lists_all=*/true);
HLOFUZZ_VERB(kUnschedule, "unschedule", " C");

}  // namespace hlofuzz::verb

#endif  // HLOFUZZ_GENERATORS_SCHEDULE_STEPS_H_
