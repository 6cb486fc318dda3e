// The graphs that are measured. Each is the same in every run.

#ifndef HLOFUZZ_BENCH_SHAPES_H_
#define HLOFUZZ_BENCH_SHAPES_H_

#include "hlo/module.h"

namespace hlofuzz::bench {

struct Shape {
  const char* name;
  // The entry computation has `size` instructions, at least 100.
  Module (*make)(int size);
};

absl::Span<const Shape> AllShapes();

// Cuts the entry into stages, each on a device of its own, with a domain on
// every value that enters a later stage.
Module WithDomains(const Module& module);

}  // namespace hlofuzz::bench

#endif  // HLOFUZZ_BENCH_SHAPES_H_
