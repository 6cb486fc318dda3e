// For Property::write_test.

#ifndef HLOFUZZ_PROPERTIES_REMAPPING_EXPORT_H_
#define HLOFUZZ_PROPERTIES_REMAPPING_EXPORT_H_

#include "properties/test_body.h"

namespace hlofuzz {

absl::Status WriteImportTest(TestBody& test);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_REMAPPING_EXPORT_H_
