// For Property::write_test.

#ifndef HLOFUZZ_PROPERTIES_LOADING_EXPORT_H_
#define HLOFUZZ_PROPERTIES_LOADING_EXPORT_H_

#include "properties/test_body.h"

namespace hlofuzz {

absl::Status WriteTextRoundTripTest(TestBody& test);
absl::Status WriteTextReadingTest(TestBody& test);
absl::Status WriteProtoRoundTripTest(TestBody& test);
absl::Status WriteProtoLoadTest(TestBody& test);

// Declares `proto`, with the ids that XLA's builder or parser would give it,
// and then the case's.
absl::Status ParseNumberedProto(TestBody& test);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_LOADING_EXPORT_H_
