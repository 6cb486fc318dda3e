// What a fuzz target tells the campaign that started it. It lies in a mapped
// file, so that it outlives a crash.

#ifndef HLOFUZZ_RUNNER_FUZZING_COUNTERS_H_
#define HLOFUZZ_RUNNER_FUZZING_COUNTERS_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace hlofuzz {

struct FuzzCounters {
  struct Failures {
    char id[120];  // Empty if the entry is free.
    int64_t count;
  };

  // Maps the file for the rest of the process's life, and creates it if need
  // be.
  static absl::StatusOr<FuzzCounters*> Map(const std::string& path);

  // Returns how many there are now.
  int64_t CountFailure(absl::string_view id);
  void CountSkip(absl::string_view reason, bool is_partial);
  void CountElements(absl::string_view row, int64_t count);

  int64_t executions;
  int64_t nanoseconds_on_known;
  // In nanoseconds of the wall clock, or 0 before the first.
  int64_t first_mutation_at;
  int64_t last_execution_at;
  Failures failures[256];
  // By reason, for whole cases and for parts of them.
  Failures skips[2][16];
  // By the rows of kElementTable.
  Failures elements[32];
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_FUZZING_COUNTERS_H_
