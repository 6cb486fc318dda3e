// The programs and the releases that `bench` measures on jaxlib.

#ifndef HLOFUZZ_CLI_BENCH_PROGRAMS_H_
#define HLOFUZZ_CLI_BENCH_PROGRAMS_H_

#include "cli/bench.h"
#include "models/examination.h"
#include "timing/releases/rounds.h"

namespace hlofuzz {

// Whether the flags name a jaxlib, on either side.
bool MeasuresJaxlib(const Flags& common, const BenchFlags& flags);
// Before Command::Prepare: makes --python belong to the side that it is for.
void SortOutSides(Flags& common, BenchFlags& flags);

// With its sides set up, and Google Benchmark's flags read.
absl::StatusOr<timing::RoundsPlan> PlanRounds(Command& command,
                                              const BenchFlags& flags);

struct NamedProgram {
  std::string name;
  models::UserProgram user;
};

// Those of the paths, each once. A dump has every program in several files.
absl::StatusOr<std::vector<NamedProgram>> ReadPrograms(Command& command);

struct CheckedProgram {
  // With the arguments that it was judged on.
  models::Invocation invocation;
  // For each side: empty, unless its values are wrong.
  std::vector<std::string> errors;
};

// Judges its values on each side, and says what isn't right.
absl::StatusOr<CheckedProgram> CheckValues(
    Command& command, const NamedProgram& program,
    absl::Span<const Subject* const> sides);

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_BENCH_PROGRAMS_H_
