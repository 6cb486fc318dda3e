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

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_BENCH_FLAGS_H_
