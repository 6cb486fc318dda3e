// A target for ClusterFuzz, which handles crashes itself: any failure ends the
// process, and no file is read.

#include <cstring>
#include <iostream>

#include "fuzz/fleet/property_name.h"
#include "fuzz/mutation.h"
#include "subject/builtin.h"
#include "triage/own_readers.h"
#include "triage/reproducer.h"

namespace hlofuzz {
namespace {

const Property& FleetProperty() {
  static const Property& property = *FindFuzzedProperty(FleetPropertyName());
  return property;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const Property& property = FleetProperty();
  const Case test_case = DecodeCase(property, AsText(data, size));
  const Outcome outcome = property.check(NativeSubject(), test_case);
  if (outcome.ok() ? outcome.failure() == nullptr : IsSkip(outcome.status()))
    return 0;
  if (outcome.ok()) {
    std::cerr << WriteReproducer(
        {NativeSubject().name(), property.name, **outcome, test_case});
  } else {
    std::cerr << "hlofuzz: a fault of the harness: "
              << outcome.status().message() << "\n";
  }
  std::abort();
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size,
                                          size_t room, unsigned seed) {
  return MutateInput(FleetProperty(), data, size, room,
                     std::string(AsText(data, size)), seed);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* data, size_t size,
                                            const uint8_t* donor,
                                            size_t donor_size, uint8_t* out,
                                            size_t room, unsigned seed) {
  size = std::min(size, room);
  std::memcpy(out, data, size);
  return MutateInput(FleetProperty(), out, size, room,
                     AsText(donor, donor_size), seed);
}

}  // namespace hlofuzz
