#ifndef HLOFUZZ_PROPERTIES_PARTITION_SHRINKS_H_
#define HLOFUZZ_PROPERTIES_PARTITION_SHRINKS_H_

#include "reduce/shrinks.h"

namespace hlofuzz {

// They make the mesh smaller, put its devices in order, and cut arrays along
// fewer dimensions.
std::vector<Shrink> MeshShrinks();

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PARTITION_SHRINKS_H_
