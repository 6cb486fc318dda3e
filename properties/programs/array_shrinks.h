// The shrinks that make the arrays of a program smaller and plainer.

#ifndef HLOFUZZ_PROPERTIES_PROGRAMS_ARRAY_SHRINKS_H_
#define HLOFUZZ_PROPERTIES_PROGRAMS_ARRAY_SHRINKS_H_

#include "reduce/shrinks.h"

namespace hlofuzz {

std::vector<Shrink> ArrayShrinks();

// Of dimensions, each once, as the owners of items.
std::vector<Item> SizesAboveOne(const Case& c);
// In all shapes and constants.
bool RespellSize(Module& module, int64_t old, int64_t size);

// `parts(instruction)` says how many items each has.
template <typename Parts>
std::vector<Item> PartsLastFirst(const Case& c, Parts parts) {
  std::vector<Item> items;
  // Later ones first: what they used goes with them.
  for (InstructionId id = c.module.instructions.size() - 1; id >= 0; --id) {
    for (int part = 0, count = parts(c.module[id]); part < count; ++part)
      items.push_back({id, part});
  }
  return items;
}

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PROGRAMS_ARRAY_SHRINKS_H_
