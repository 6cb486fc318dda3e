// Some elements of an array, and those of its operands that they need.

#ifndef HLOFUZZ_MODELS_SAMPLES_H_
#define HLOFUZZ_MODELS_SAMPLES_H_

#include <vector>

#include "hlo/array.h"
#include "hlo/module.h"

namespace hlofuzz::models {

// For each dimension, the indices that are kept, or none for all. An empty one
// is the whole array.
using Sample = std::vector<Dimensions>;

// Of at most so many elements, with the edges among them. A smaller sample of
// the same sizes is a part of a larger one.
Sample SampleOf(const Dimensions& sizes, int64_t most_elements);
Dimensions SizesOf(const Sample& sample, Dimensions whole);
// Of its elements in the whole array.
Dimensions PositionsOf(const Sample& sample, const Dimensions& whole);

struct SampleSources {
  // As much as the instruction can compute by itself. The rest must be picked
  // from that.
  Sample computed;
  std::vector<Sample> operands;
};
SampleSources SourcesOf(const Module& module, const Instruction& instruction,
                        const Sample& sample);

}  // namespace hlofuzz::models

#endif  // HLOFUZZ_MODELS_SAMPLES_H_
