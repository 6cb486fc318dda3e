#ifndef HLOFUZZ_FUZZ_FLEET_PROPERTY_NAME_H_
#define HLOFUZZ_FUZZ_FLEET_PROPERTY_NAME_H_

namespace hlofuzz {

// The build defines it for each program, since a fleet may rename them.
const char* FleetPropertyName();

}  // namespace hlofuzz

#endif  // HLOFUZZ_FUZZ_FLEET_PROPERTY_NAME_H_
