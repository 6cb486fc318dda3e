#include "properties/component.h"

#include "properties/schedule/triggers.h"

namespace hlofuzz {

extern const Property kScheduleVerify, kScheduleUpdate, kScheduleProto;

namespace components {

Component schedule() {
  return {.name = "schedule",
          .properties = {kScheduleVerify, kScheduleUpdate, kScheduleProto},
          .triggers = ScheduleTriggers(),
          .xla_files = {"xla/hlo/ir/hlo_schedule.*"},
          .weight = kGraphWeight,
          // The text of a case says what its steps start from.
          .keeps_schedule = true};
}

}  // namespace components

}  // namespace hlofuzz
