#include "properties/component.h"

namespace hlofuzz {

extern const Property kTokenInputs, kTokenDeviceOrdinal, kTokenCoreList;

namespace components {

Component tokens() {
  return {.name = "tokens",
          .properties = {kTokenInputs, kTokenDeviceOrdinal, kTokenCoreList}};
}

}  // namespace components

}  // namespace hlofuzz
