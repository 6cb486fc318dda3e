#ifndef HLOFUZZ_PROPERTIES_PARTITION_SCRIPT_H_
#define HLOFUZZ_PROPERTIES_PARTITION_SCRIPT_H_

#include "properties/jax_script.h"

namespace hlofuzz {

// It holds the StableHLO that the script's subject makes of the case.
absl::Status WritePartitionScript(JaxScript& script);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PARTITION_SCRIPT_H_
