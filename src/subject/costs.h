// What a program costs a whole compiler, and where the time goes.

#ifndef HLOFUZZ_SUBJECT_COSTS_H_
#define HLOFUZZ_SUBJECT_COSTS_H_

#include <map>
#include <string>
#include <vector>

#include "absl/time/time.h"

namespace hlofuzz {

struct Timing {
  // Of all threads.
  double processor_seconds = 0;
  double wall_seconds = 0;
};

struct Costs {
  // One for each time that it was done.
  std::vector<Timing> compilations;
  std::vector<Timing> calls;
  // On each device: its arguments, results and temporary values.
  int64_t planned_bytes = 0;
  // How far the resident memory rose while it was compiled.
  int64_t compiler_bytes = 0;
};

// Seconds on the wall clock, by name.
using Shares = std::map<std::string, double>;

struct Profile {
  // With kCodegenStage for all that follows them.
  Shares passes;
  // Of an average call.
  Shares kernels;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_COSTS_H_
