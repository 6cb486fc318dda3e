// The commands that work on benchmarks' saved results.

#include <filesystem>

#include "absl/strings/ascii.h"
#include "base/files.h"
#include "base/subprocess.h"
#include "cli/bench.h"
#include "timing/tables.h"

namespace hlofuzz {
namespace {

absl::StatusOr<timing::Measurements> LoadMeasurements(const std::string& path,
                                                      timing::Clock clock) {
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string json, ReadFile(path));
  return timing::ReadMeasurements(json, path, clock);
}

}  // namespace

std::string BenchmarkNameOf(const std::string& path,
                            std::set<std::string>& taken) {
  std::string stem = path == "-" ? "stdin" : std::filesystem::path(path).stem();
  std::ranges::replace_if(
      stem, [](char c) { return !absl::ascii_isalnum(c) && c != '-'; }, '_');
  std::string name = stem;
  for (int n = 2; !taken.insert(name).second; ++n)
    name = absl::StrCat(stem, "-", n);
  return name;
}

absl::Status SaveIfNamed(const std::string& path, absl::string_view json) {
  return path.empty() ? absl::OkStatus() : WriteFileAtomically(path, json);
}

ExitStatus JudgeBenchmarks(Command& command, const BenchFlags& flags,
                           const timing::Measurements& before,
                           const timing::Measurements& after) {
  using enum timing::Comparison::Verdict;
  const timing::Comparison comparison =
      timing::Compare(before, after, flags.thresholds);
  command.terminal.Print(timing::DescribeComparison(comparison));
  if (comparison.verdict() == kNone) return kBadUsageOrInput;
  return comparison.verdict() == kRegression ? kNewFinding : kNothingNew;
}

absl::Status ResolveCommit(BenchFlags& flags) {
  if (flags.history.empty() || !flags.commit.empty()) return absl::OkStatus();
  const absl::StatusOr<std::string> commit = OutputOf(
      {"git", "describe", "--always", "--dirty", "--abbrev=12", "--exclude=*"});
  if (commit.ok())
    flags.commit = std::string(absl::StripAsciiWhitespace(*commit));
  return At("the history needs --commit here", commit.status());
}

absl::Status RecordBenchmarks(const BenchFlags& flags,
                              timing::Measurements measurements) {
  if (flags.history.empty()) return absl::OkStatus();
  if (std::ranges::all_of(measurements.by_name, [](auto& each) {
        return each.second.nanoseconds.empty();
      })) {
    return Invalid(
        flags.history,
        ": nothing was added: the results hold no repetition of any benchmark");
  }
  if (!flags.machine.empty()) measurements.machine = flags.machine;

  return timing::AppendToHistory(
      flags.history,
      {flags.commit,
       absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", absl::Now(), absl::UTCTimeZone()),
       std::move(measurements)});
}

absl::StatusOr<ExitStatus> CompareBenchmarks(Command& command,
                                             BenchFlags& flags) {
  const std::vector<std::string>& paths = command.flags.paths;
  if (paths.size() != 2 || !flags.google.empty())
    return Invalid("'bench compare' takes two files, and runs no benchmark");
  HLOFUZZ_ASSIGN_OR_RETURN(const auto before,
                           LoadMeasurements(paths[0], flags.clock));
  HLOFUZZ_ASSIGN_OR_RETURN(const auto after,
                           LoadMeasurements(paths[1], flags.clock));
  if (before.machine != after.machine)
    command.terminal.PrintError(
        "the files name different machines, which may be all that differs");
  return JudgeBenchmarks(command, flags, before, after);
}

absl::StatusOr<ExitStatus> ShowHistory(Command& command, BenchFlags& flags) {
  if (!flags.added.empty()) {
    HLOFUZZ_RETURN_IF_ERROR(ResolveCommit(flags));
    HLOFUZZ_ASSIGN_OR_RETURN(auto added,
                             LoadMeasurements(flags.added, flags.clock));
    HLOFUZZ_RETURN_IF_ERROR(RecordBenchmarks(flags, std::move(added)));
  }
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string text, ReadFile(flags.history));
  HLOFUZZ_ASSIGN_OR_RETURN(const auto history,
                           timing::ReadHistory(text, flags.history));
  command.terminal.Print(timing::DescribeHistory(
      history, timing::FindSteps(history, flags.thresholds)));
  return kNothingNew;
}

}  // namespace hlofuzz
