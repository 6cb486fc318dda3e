#include "properties/component.h"

#include "properties/remapping/triggers.h"

namespace hlofuzz {

extern const Property kBuilderImport, kTrackerCommands, kSessionLoad;

namespace components {

Component remapping() {
  return {.name = "remapping",
          .properties = {kBuilderImport, kTrackerCommands, kSessionLoad},
          .triggers = {{"name-without-number", WithNumberedNames},
                       {"id-of-two-kinds", WithIdsOfTheirOwn}},
          .xla_files = {"xla/hlo/builder/xla_builder.*"}};
}

}  // namespace components

}  // namespace hlofuzz
