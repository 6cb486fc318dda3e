// The ways to make a case smaller.

#ifndef HLOFUZZ_REDUCE_SHRINKS_H_
#define HLOFUZZ_REDUCE_SHRINKS_H_

#include <vector>

#include "hlo/step.h"

namespace hlofuzz {

// Something to take out: an instruction, computation or step, or a numbered
// part of one.
struct Item {
  int32_t owner;
  int32_t part = 0;
};
using Items = absl::Span<const Item>;

struct Shrink {
  std::vector<Item> (*list)(const Case&);
  // Alternative ways to take a run of those items out of a compact case. Each
  // returns false if it cannot.
  std::vector<bool (*)(Case&, Items)> ways;
};

// For cases that need only a valid graph. Those that take out most come first.
const std::vector<Shrink>& GraphShrinks();
// Those of them that put no opaque instruction into a program.
const std::vector<Shrink>& ShrinksThatKeepMeaning();

// The module as the case's edits leave it, with no steps.
Case WithEditsMade(Case test_case);

// Fixes what a shrink leaves behind, such as steps that name what is gone, and
// compacts the module. Returns false if the case is beyond that.
bool Tidy(Case& test_case);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REDUCE_SHRINKS_H_
