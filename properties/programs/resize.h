// Shrinks that change a size or a window, and then work out the shapes that
// follow from it.

#ifndef HLOFUZZ_PROPERTIES_PROGRAMS_RESIZE_H_
#define HLOFUZZ_PROPERTIES_PROGRAMS_RESIZE_H_

#include "reduce/shrinks.h"

namespace hlofuzz {

std::vector<Shrink> ResizingShrinks();

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PROGRAMS_RESIZE_H_
