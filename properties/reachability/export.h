// For Property::write_test.

#ifndef HLOFUZZ_PROPERTIES_REACHABILITY_EXPORT_H_
#define HLOFUZZ_PROPERTIES_REACHABILITY_EXPORT_H_

#include "properties/test_body.h"

namespace hlofuzz {

absl::Status WriteMapBuildTest(TestBody& test);
absl::Status WriteSearchTest(TestBody& test);
absl::Status WriteMapPrimitivesTest(TestBody& test);
absl::Status WriteMapUpdateTest(TestBody& test);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_REACHABILITY_EXPORT_H_
