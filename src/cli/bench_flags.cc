#include "cli/bench_flags.h"

#include <regex>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "cli/bench_programs.h"
#include "cli/flag_kinds.h"
#include "cli/shared_flags.h"
#include "subject/jaxlib.h"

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
                  "Measure in turns with this, and compare: jaxlib@RELEASE or "
                  "a Python for jaxlib, or else a revision or an hlofuzz-bench")
      ->type_name("BASELINE")
      ->excludes("--xla-overlay");
  AddJaxlibFlags(bench, common);
  AddArgumentsFlag(bench, common);
  AddDuration(bench, "--time",
              "For judging each program's values on jaxlib; 1m by default",
              [&](absl::Duration time) { common.time = time; });
  bench
      .add_option("--baseline-out", flags.baseline_out,
                  "The JSON of the other side of a comparison")
      ->type_name("FILE");
  bench
      .add_option("--history", flags.history, "Append the results to this file")
      ->type_name("FILE");
  bench
      .add_flag("--growth", flags.measures_growth,
                "Find the components and passes whose time grows faster than "
                "their input")
      ->excludes("paths", "--against", "--xla-overlay", "--history");
  bench
      .add_flag("--throughput", flags.measures_throughput,
                "Measure the searches, each against a bare loop")
      ->excludes("paths", "--against", "--xla-overlay", "--growth");
  AddRecordFlags(bench, flags);
  bench.callback([&] {
    // The same arguments in every run.
    common.seed = 0;
    SortOutSides(common, flags);
  });
  AddGateFlags(bench, flags);
  bench.footer(
      "Every --benchmark_FLAG=VALUE goes on to Google Benchmark.\n"
      "Examples: hlofuzz bench --benchmark_filter='^schedule.*/10000$' --out "
      "new.json\n"
      "          hlofuzz bench --against origin/main "
      "--benchmark_filter='/1000$'\n"
      "          hlofuzz bench model.mlir --subject jaxlib --against "
      "jaxlib@0.9.0\n"
      "          hlofuzz bench --growth --subject xla");

  CLI::App& reduce = *app.get_subcommand("reduce");
  reduce
      .add_option("--against", flags.against,
                  "Keep a slowdown against jaxlib@RELEASE or another Python")
      ->type_name("BASELINE")
      ->excludes("--script", "--export", "--json");
  AddGateFlags(reduce, flags);
  reduce.callback([&] {
    if (flags.against.empty()) return;
    flags.action = ReduceSlowdown;
    common.seed = common.seed.value_or(0);
    if (common.subjects.empty()) common.subjects = {kJaxlib};
    SortOutSides(common, flags);
  });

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

absl::StatusOr<int> ReadRepetitions(absl::string_view text) {
  int count = 0;
  if (!absl::SimpleAtoi(text, &count) || count < 1 || count > 10'000)
    return Invalid(
        "--benchmark_repetitions: expected a number from 1 to 10000");
  return count;
}

absl::StatusOr<GoogleFlags> ReadGoogleFlags(
    absl::Span<const std::string> words) {
  GoogleFlags flags;
  absl::string_view filter;
  for (absl::string_view word : words) {
    if (absl::ConsumePrefix(&word, "--benchmark_filter=")) {
      filter = word == "all" ? "" : word;
    } else if (absl::ConsumePrefix(&word, "--benchmark_repetitions=")) {
      HLOFUZZ_ASSIGN_OR_RETURN(flags.repetitions, ReadRepetitions(word));
    } else if (absl::ConsumePrefix(&word, "--benchmark_min_time=")) {
      double seconds = -1;
      if (!absl::SimpleAtod(absl::StripSuffix(word, "s"), &seconds) ||
          !(seconds >= 0 && seconds <= 3600))
        return Invalid("--benchmark_min_time: expected seconds, such as 0.5s");
      flags.least_time = absl::Seconds(seconds);
    } else {
      return Invalid(OneLine(word),
                     ": here only --benchmark_filter, --benchmark_repetitions "
                     "and --benchmark_min_time apply");
    }
  }
  const bool is_negative = absl::ConsumePrefix(&filter, "-");
  try {
    flags.selects =
        [is_negative,
         pattern = std::regex(filter.empty() ? "." : std::string(filter),
                              std::regex::extended)](const std::string& name) {
          return std::regex_search(name, pattern) != is_negative;
        };
  } catch (const std::regex_error& error) {
    return Invalid("--benchmark_filter: ", error.what());
  }
  return flags;
}

}  // namespace hlofuzz
