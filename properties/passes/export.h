// For Property::write_test.

#ifndef HLOFUZZ_PROPERTIES_PASSES_EXPORT_H_
#define HLOFUZZ_PROPERTIES_PASSES_EXPORT_H_

#include "properties/test_body.h"

namespace hlofuzz {

absl::Status WritePassTest(TestBody& test);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PASSES_EXPORT_H_
