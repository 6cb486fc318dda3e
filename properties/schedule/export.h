// For Property::write_test.

#ifndef HLOFUZZ_PROPERTIES_SCHEDULE_EXPORT_H_
#define HLOFUZZ_PROPERTIES_SCHEDULE_EXPORT_H_

#include "properties/test_body.h"

namespace hlofuzz {

absl::Status WriteScheduleVerifyTest(TestBody& test);
absl::Status WriteScheduleUpdateTest(TestBody& test);
absl::Status WriteScheduleProtoTest(TestBody& test);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_SCHEDULE_EXPORT_H_
