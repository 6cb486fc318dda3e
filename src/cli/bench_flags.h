#ifndef HLOFUZZ_CLI_BENCH_FLAGS_H_
#define HLOFUZZ_CLI_BENCH_FLAGS_H_

#include <CLI/CLI.hpp>
#include <vector>

#include "cli/bench.h"

namespace hlofuzz {

const CLI::App& AddBenchCommands(CLI::App& app, Flags& common,
                                 BenchFlags& flags);

// If the command is `bench`, moves Google Benchmark's flags out of its words.
void TakeGoogleFlags(std::vector<char*>& words, BenchFlags& flags);

// Those that also hold for what Google Benchmark doesn't run.
struct GoogleFlags {
  std::function<bool(const std::string& benchmark)> selects;
  std::optional<int> repetitions;
  std::optional<absl::Duration> least_time;
};

// Any other is an error.
absl::StatusOr<GoogleFlags> ReadGoogleFlags(
    absl::Span<const std::string> words);
absl::StatusOr<int> ReadRepetitions(absl::string_view text);

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_BENCH_FLAGS_H_
