#include <deque>

#include "properties/passes.h"
#include "properties/property.h"

namespace hlofuzz {

namespace {

std::deque<Property>& RegisteredProperties() {
  static auto& registered = *new std::deque<Property>();
  return registered;
}

}  // namespace

bool RegisterProperty(const Property& property) {
  RegisteredProperties().push_back(property);
  return true;
}

// A new property is one file and one line here.
#define HLOFUZZ_PROPERTIES(X) \
  X(kReachabilityBuild)       \
  X(kReachabilityDfs)         \
  X(kReachabilityPrimitives)  \
  X(kReachabilityUpdate)      \
  X(kScheduleVerify)          \
  X(kScheduleUpdate)          \
  X(kScheduleProto)           \
  X(kDomainMap)               \
  X(kDomainVerify)            \
  X(kDomainRemove)            \
  X(kDomainRemoveExits)       \
  X(kTextRoundTrip)           \
  X(kTextDamage)              \
  X(kTextParse)               \
  X(kProtoRoundTrip)          \
  X(kProtoLoad)               \
  X(kBuilderImport)           \
  X(kTrackerCommands)         \
  X(kSessionLoad)             \
  X(kTokenInputs)             \
  X(kTokenDeviceOrdinal)      \
  X(kTokenCoreList)

#define HLOFUZZ_DECLARE(property) extern const Property property;
HLOFUZZ_PROPERTIES(HLOFUZZ_DECLARE)

const std::vector<const Property*>& AllProperties() {
#define HLOFUZZ_LIST(property) &(property),
  static const auto& all = *[] {
    auto* properties =
        new std::vector<const Property*>{HLOFUZZ_PROPERTIES(HLOFUZZ_LIST)};
    for (const Property* property : NewPassProperties())
      properties->push_back(property);
    for (const Property& property : RegisteredProperties())
      properties->push_back(&property);
    return properties;
  }();
  return all;
}

const Property* FindProperty(absl::string_view name) {
  for (const Property* property : AllProperties()) {
    if (name == property->name) return property;
  }
  return nullptr;
}

}  // namespace hlofuzz
