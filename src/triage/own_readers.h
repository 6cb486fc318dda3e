// Properties of hlofuzz's own readers that lie above any subject. Fuzzers run
// them on native; 'run' doesn't.

#ifndef HLOFUZZ_TRIAGE_OWN_READERS_H_
#define HLOFUZZ_TRIAGE_OWN_READERS_H_

#include <vector>

#include "properties/property.h"

namespace hlofuzz {

// These and AllProperties().
const std::vector<const Property*>& AllFuzzedProperties();
const Property* FindFuzzedProperty(absl::string_view name);

}  // namespace hlofuzz

#endif  // HLOFUZZ_TRIAGE_OWN_READERS_H_
