#include "cli/bench_flags.h"

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "cli/flag_kinds.h"

namespace hlofuzz {
namespace {

void AddPercentage(CLI::App& app, const char* name, const char* help,
                   double& fraction) {
  app.add_option_function<std::string>(
         name,
         [name, &fraction](const std::string& text) {
           double percent = -1;
           if (!absl::SimpleAtod(absl::StripSuffix(text, "%"), &percent) ||
               !(percent >= 0))
             throw CLI::ValidationError(name,
                                        "expected a percentage such as 10%");
           fraction = percent / 100;
         },
         help)
      ->type_name("PERCENT");
}

void AddGateFlags(CLI::App& app, BenchFlags& flags) {
  AddPercentage(app, "--threshold",
                "The largest slowdown that passes; 10% by default",
                flags.thresholds.time);
  AddPercentage(app, "--memory-threshold",
                "The largest rise in memory that passes; 5% by default",
                flags.thresholds.memory);
  app.add_option_function<std::string>(
         "--metric",
         [&flags](const std::string& name) {
           flags.clock = name == "cpu_time" ? timing::Clock::kProcessor
                                            : timing::Clock::kWall;
         },
         "By default cpu_time, unless a benchmark asks for another")
      ->check(CLI::IsMember({"cpu_time", "real_time"}));
}

void AddRecordFlags(CLI::App& app, BenchFlags& flags) {
  app.add_option("--commit", flags.commit,
                 "For the history; by default, the one checked out here")
      ->type_name("NAME");
  app.add_option("--machine", flags.machine,
                 "For the history; by default, the host's name")
      ->type_name("NAME");
}

}  // namespace

const CLI::App& AddBenchCommands(CLI::App& app, Flags& common,
                                 BenchFlags& flags) {
  CLI::App& bench = *app.add_subcommand(
      "bench", "Measure time and memory, and fail on a regression");
  bench.require_subcommand(0, 1);
  bench
      .add_option("paths", common.paths,
                  "Your modules, to measure in place of the generated ones")
      ->type_name("PATH");
  AddSubjectFlag(bench, common);
  bench
      .add_option("--out,--benchmark_out", flags.out,
                  "Write Google Benchmark's JSON here")
      ->type_name("FILE");
  AddOverlayFlag(bench, common);
  bench
      .add_option("--against", flags.against,
                  "Measure in turns with this revision, or this hlofuzz-bench, "
                  "and compare")
      ->type_name("GIT-REF")
      ->excludes("--xla-overlay");
  bench
      .add_option("--baseline-out", flags.baseline_out,
                  "The JSON of the other side of a comparison")
      ->type_name("FILE");
  bench
      .add_option("--history", flags.history, "Append the results to this file")
      ->type_name("FILE");
  AddRecordFlags(bench, flags);
  AddGateFlags(bench, flags);
  bench.footer(
      "Every --benchmark_FLAG=VALUE goes on to Google Benchmark.\n"
      "Examples: hlofuzz bench --benchmark_filter='^schedule.*/10000$' --out "
      "new.json\n"
      "          hlofuzz bench --against origin/main "
      "--benchmark_filter='/1000$'");

  CLI::App& compare = *bench.add_subcommand(
      "compare", "Judge two files of any Google Benchmark program");
  compare.add_option("files", common.paths, "The old results, and the new")
      ->type_name("FILE")
      ->required()
      ->expected(2);
  AddGateFlags(compare, flags);
  compare.callback([&] { flags.action = CompareBenchmarks; });
  compare.footer(
      "Example: hlofuzz bench compare old.json new.json --threshold 5%");

  CLI::App& history = *bench.add_subcommand(
      "history", "Show where the series of a history stepped");
  history.add_option("file", flags.history, "The history")
      ->type_name("FILE")
      ->required();
  history.add_option("--add", flags.added, "First append these results")
      ->type_name("JSON");
  AddRecordFlags(history, flags);
  AddGateFlags(history, flags);
  history.callback([&] { flags.action = ShowHistory; });
  history.footer("Example: hlofuzz bench history history.jsonl --add new.json");
  return bench;
}

void TakeGoogleFlags(std::vector<char*>& words, BenchFlags& flags) {
  if (words.size() < 2 || absl::string_view(words[1]) != "bench") return;
  std::erase_if(words, [&](absl::string_view word) {
    if (!absl::StartsWith(word, "--benchmark_") ||
        absl::StartsWith(word, "--benchmark_out="))
      return false;
    flags.google.emplace_back(word);
    return true;
  });
}

}  // namespace hlofuzz
