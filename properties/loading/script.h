// Scripts that show findings of the parser and the proto loader with jaxlib.

#ifndef HLOFUZZ_PROPERTIES_LOADING_SCRIPT_H_
#define HLOFUZZ_PROPERTIES_LOADING_SCRIPT_H_

#include "properties/jax_script.h"

namespace hlofuzz {

// For a document, or a module whose text is to be damaged.
absl::Status WriteReadingScript(JaxScript& script);
absl::Status WriteTextRoundTripScript(JaxScript& script);
absl::Status WriteProtoRoundTripScript(JaxScript& script);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_LOADING_SCRIPT_H_
