#ifndef HLOFUZZ_PROPERTIES_COMPILE_SCRIPT_H_
#define HLOFUZZ_PROPERTIES_COMPILE_SCRIPT_H_

#include "properties/jax_script.h"

namespace hlofuzz {

absl::Status WriteCompileScript(JaxScript& script);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_COMPILE_SCRIPT_H_
