// Arrays travel in the widest type of their kind, which numpy converts.

#ifndef HLOFUZZ_SUBJECT_JAXLIB_ARRAYS_H_
#define HLOFUZZ_SUBJECT_JAXLIB_ARRAYS_H_

#include <string>

#include "hlo/array.h"

namespace hlofuzz::jaxlib {

// By numpy's name.
const char* WideTypeOf(const NumberType& type);
std::string Pack(const Array& array);
Array Unpack(ArrayShape shape, absl::string_view bytes);

}  // namespace hlofuzz::jaxlib

#endif  // HLOFUZZ_SUBJECT_JAXLIB_ARRAYS_H_
