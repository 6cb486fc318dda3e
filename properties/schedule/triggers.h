#ifndef HLOFUZZ_PROPERTIES_SCHEDULE_TRIGGERS_H_
#define HLOFUZZ_PROPERTIES_SCHEDULE_TRIGGERS_H_

#include "properties/triggers.h"

namespace hlofuzz {

std::vector<Trigger> ScheduleTriggers();

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_SCHEDULE_TRIGGERS_H_
