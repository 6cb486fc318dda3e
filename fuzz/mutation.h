#ifndef HLOFUZZ_FUZZ_MUTATION_H_
#define HLOFUZZ_FUZZ_MUTATION_H_

#include "properties/property.h"

namespace hlofuzz {

// As LLVMFuzzerCustomMutator. `donor` must lie outside `data`.
size_t MutateInput(const Property& property, uint8_t* data, size_t size,
                   size_t room, absl::string_view donor, unsigned seed,
                   bool bytes_only = false);

inline absl::string_view AsText(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

// For a target that runs some thousands of inputs in all, and has no seeds. So
// many of its inputs are fresh ones, as `run` would draw them.
size_t MutateSlowInput(const Property& property, uint8_t* data, size_t size,
                       size_t room, absl::string_view donor, unsigned seed);

}  // namespace hlofuzz

#endif  // HLOFUZZ_FUZZ_MUTATION_H_
