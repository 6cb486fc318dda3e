// For Property::write_test.

#ifndef HLOFUZZ_PROPERTIES_DOMAINS_EXPORT_H_
#define HLOFUZZ_PROPERTIES_DOMAINS_EXPORT_H_

#include "properties/test_body.h"

namespace hlofuzz {

absl::Status WriteDomainMapTest(TestBody& test);
absl::Status WriteDomainVerifyTest(TestBody& test);
absl::Status WriteDomainRemoveTest(TestBody& test);
absl::Status WriteDomainExitsTest(TestBody& test);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_DOMAINS_EXPORT_H_
