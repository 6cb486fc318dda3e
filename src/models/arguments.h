// Arguments that suit their use in a program.

#ifndef HLOFUZZ_MODELS_ARGUMENTS_H_
#define HLOFUZZ_MODELS_ARGUMENTS_H_

#include "hlo/module.h"
#include "hlo/packed_array.h"

namespace hlofuzz::models {

enum class Style {
  // Indices are in range, weights keep sums near one, and what goes under a
  // root or a logarithm is positive.
  kUsual,
  // All floats are small and positive, for programs that give NaN otherwise.
  kPositive,
  // Floats have ties and zeros, and integers that are no indices are large.
  kCoarse,
};

// For a Program's module.
std::vector<PackedArray> DrawArguments(const Module& module, Style style,
                                       uint64_t seed);

}  // namespace hlofuzz::models

#endif  // HLOFUZZ_MODELS_ARGUMENTS_H_
