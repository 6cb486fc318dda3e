// --passes and --pass-command.

#ifndef HLOFUZZ_PROPERTIES_PASSES_OPTIONS_H_
#define HLOFUZZ_PROPERTIES_PASSES_OPTIONS_H_

#include "properties/component.h"

namespace hlofuzz {

std::vector<ComponentOption> PassOptions();
absl::Status ApplyPassOptions(Selection& selection);

// That of this pass alone, or null.
const Property* FindPassProperty(absl::string_view pass);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PASSES_OPTIONS_H_
