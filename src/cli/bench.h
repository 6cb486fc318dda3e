#ifndef HLOFUZZ_CLI_BENCH_H_
#define HLOFUZZ_CLI_BENCH_H_

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cli/command.h"
#include "timing/gate.h"

namespace hlofuzz {

struct BenchFlags;

absl::StatusOr<ExitStatus> Bench(Command& command, BenchFlags& flags);
absl::StatusOr<ExitStatus> BenchReleases(Command& command, BenchFlags& flags);
absl::StatusOr<ExitStatus> BenchGrowth(Command& command, BenchFlags& flags);
absl::StatusOr<ExitStatus> ReduceSlowdown(Command& command, BenchFlags& flags);
absl::StatusOr<ExitStatus> CompareBenchmarks(Command& command,
                                             BenchFlags& flags);
absl::StatusOr<ExitStatus> ShowHistory(Command& command, BenchFlags& flags);

struct BenchFlags {
  decltype(&Bench) action = Bench;
  // Those that go on to Google Benchmark.
  std::vector<std::string> google;
  std::string out;
  std::string baseline_out;
  std::string against;
  timing::Clock clock = timing::Clock::kDeclared;
  timing::Thresholds thresholds;
  std::string history;
  std::string added;
  std::string commit;
  std::string machine;
  bool measures_growth = false;
  bool measures_throughput = false;
};

// A file's name, as a part of a benchmark's that no filter needs to escape.
std::string BenchmarkNameOf(const std::string& path,
                            std::set<std::string>& taken);
absl::Status SaveIfNamed(const std::string& path, absl::string_view json);
// Prints the gate's table and verdict.
ExitStatus JudgeBenchmarks(Command& command, const BenchFlags& flags,
                           const timing::Measurements& before,
                           const timing::Measurements& after);
// Appends to the history, if the flags name one.
absl::Status RecordBenchmarks(const BenchFlags& flags,
                              timing::Measurements measurements);
// Fills in the commit for a history, before a long run rather than after it.
absl::Status ResolveCommit(BenchFlags& flags);

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_BENCH_H_
