// The window of a reduce-window or a convolution.

#ifndef HLOFUZZ_GENERATORS_PROGRAMS_WINDOWS_H_
#define HLOFUZZ_GENERATORS_PROGRAMS_WINDOWS_H_

#include <optional>
#include <string>

#include "generators/policy.h"
#include "hlo/array.h"

namespace hlofuzz {

struct Window {
  Dimensions sizes;
  // How often it fits along each dimension.
  Dimensions places;
  std::string text;
};

// Nothing if its padding takes away more than there is.
std::optional<Window> DrawWindowOver(const Dimensions& base, bool may_reverse,
                                     Sampler& sampler);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_PROGRAMS_WINDOWS_H_
