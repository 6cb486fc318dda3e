#ifndef HLOFUZZ_PROPERTIES_MEMORY_TRIGGERS_H_
#define HLOFUZZ_PROPERTIES_MEMORY_TRIGGERS_H_

#include <vector>

#include "properties/triggers.h"

namespace hlofuzz {

std::vector<Trigger> MemoryTriggers();

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_MEMORY_TRIGGERS_H_
