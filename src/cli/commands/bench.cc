// Runs the benchmarks' program: alone, or in turns with another build of it.

#include "cli/bench.h"

#include <unistd.h>

#include <filesystem>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "base/files.h"
#include "base/subprocess.h"
#include "cli/bench_flags.h"
#include "cli/bench_programs.h"
#include "cli/user_input.h"
#include "hlo/text/format.h"
#include "timing/interleaver.h"
#include "timing/tables.h"

namespace hlofuzz {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

std::string BenchProgram() { return SiblingProgram("hlofuzz-bench"); }

// Writes the user's modules as the subjects accept them, and gives the files.
absl::StatusOr<Words> StageModules(Command& command, const fs::path& folder) {
  // None is checked here, so no file is read for what one needs.
  command.properties.clear();
  Words staged;
  std::set<std::string> names;
  for (const std::string& given : command.flags.paths) {
    HLOFUZZ_ASSIGN_OR_RETURN(const Words paths, ListFiles(given));
    for (const std::string& path : paths) {
      HLOFUZZ_ASSIGN_OR_RETURN(const std::string content, ReadFile(path));
      InputResult input = {.path = path};
      const auto modules = ReadUserFile(command, content, input);
      if (absl::IsNotFound(modules.status()) && path != given) continue;
      HLOFUZZ_RETURN_IF_ERROR(modules.status());
      for (const UserModule& module : *modules) {
        staged.push_back(folder / (BenchmarkNameOf(path, names) + ".hlo"));
        HLOFUZZ_RETURN_IF_ERROR(
            WriteFileAtomically(staged.back(), WriteText(module.ForAll())));
      }
    }
  }
  if (staged.empty() && !command.flags.paths.empty())
    return Invalid(command.flags.paths[0], ": it holds no HLO");
  return staged;
}

absl::StatusOr<ExitStatus> BenchAlone(Command& command, const BenchFlags& flags,
                                      Words words, const std::string& report) {
  words.insert(words.begin(), {BenchProgram(), "--benchmark_out=" + report});
  Subprocess program;
  HLOFUZZ_RETURN_IF_ERROR(program.StartInForeground(words));
  HLOFUZZ_RETURN_IF_ERROR(program.Wait().status());
  if (program.exit_status() > kBadUsageOrInput)
    return absl::InternalError(
        absl::StrCat(words[0], " ended with status ", program.exit_status()));
  const auto status = static_cast<ExitStatus>(program.exit_status());
  // It is empty after a list of names, or a filter that matched none.
  const std::string json = ReadFile(report).value_or("");
  if (json.empty()) return status;
  auto measured = timing::ReadMeasurements(json, report, flags.clock);
  // A failure may have cut it short.
  if (status != kNothingNew && !measured.ok()) return status;
  HLOFUZZ_RETURN_IF_ERROR(SaveIfNamed(flags.out, json));
  const auto is_set = [&](const char* flag) {
    return std::ranges::any_of(
        words, [&](auto& word) { return absl::StartsWith(word, flag); });
  };
  if (is_set("--benchmark_out_format=c") && flags.history.empty())
    return status;
  HLOFUZZ_RETURN_IF_ERROR(measured.status());
  if (!is_set("--benchmark_format=json") && !is_set("--benchmark_format=csv"))
    command.terminal.Print(timing::DescribeSubjects(*measured) +
                           timing::DescribeOverheads(*measured));
  HLOFUZZ_RETURN_IF_ERROR(RecordBenchmarks(flags, *std::move(measured)));
  return status;
}

absl::StatusOr<std::string> BuildRevision(Command& command,
                                          const std::string& revision,
                                          const fs::path& folder) {
  HLOFUZZ_RETURN_IF_ERROR(command.CheckHasVariants());
  Words words = {SharedFile("build-revision"), revision, folder};
  if (!command.HasXla())
    words.insert(words.begin(), {"env", "HLOFUZZ_XLA=off"});
  Subprocess build;
  HLOFUZZ_RETURN_IF_ERROR(build.Start(words));
  HLOFUZZ_ASSIGN_OR_RETURN(const bool built, build.Wait());
  if (!built)
    return Invalid("--against ", revision, ": its benchmarks were not built");
  return folder / "build/bin/hlofuzz-bench";
}

absl::StatusOr<ExitStatus> BenchInTurns(Command& command,
                                        const BenchFlags& flags,
                                        const Words& words) {
  timing::Interleaving plan = {.programs = {flags.against, BenchProgram()},
                               .clock = flags.clock,
                               .thresholds = flags.thresholds};
  plan.on_progress = [&](absl::string_view line) {
    command.terminal.ShowProgress(std::string(line));
  };
  for (absl::string_view word : words) {
    if (absl::ConsumePrefix(&word, "--benchmark_repetitions=")) {
      HLOFUZZ_ASSIGN_OR_RETURN(plan.rounds, ReadRepetitions(word));
    } else {
      plan.arguments.emplace_back(word);
    }
  }
  std::optional<FolderLock> lock;
  if (const std::string& path = command.flags.overlay; !path.empty()) {
    HLOFUZZ_RETURN_IF_ERROR(command.CheckHasVariants());
    HLOFUZZ_ASSIGN_OR_RETURN(const Overlay overlay, Overlay::Read(path));
    if (overlay.edited().empty())
      return Invalid(path, ": no file differs from the packaged XLA");
    command.terminal.PrintError(
        "compiling the overlay, and the package's copies of its files");
    HLOFUZZ_ASSIGN_OR_RETURN(plan.programs,
                             overlay.BuildBenchmarks(command.settings.jobs));
  } else if (!absl::StrContains(flags.against, "/") ||
             IsFolder(flags.against) ||
             access(flags.against.c_str(), X_OK) != 0) {
    const fs::path folder = Variants::BaseFolder() / "variants/revision";
    HLOFUZZ_ASSIGN_OR_RETURN(FolderLock taken, FolderLock::Take(folder));
    lock.emplace(std::move(taken));
    HLOFUZZ_ASSIGN_OR_RETURN(
        plan.programs[0],
        BuildRevision(command, flags.against, folder / "checkout"));
  }
  HLOFUZZ_ASSIGN_OR_RETURN(auto sides, timing::Interleave(plan));
  auto& [before, after] = sides;
  const ExitStatus status =
      JudgeBenchmarks(command, flags, before.measurements, after.measurements);
  HLOFUZZ_RETURN_IF_ERROR(SaveIfNamed(flags.baseline_out, before.json));
  HLOFUZZ_RETURN_IF_ERROR(SaveIfNamed(flags.out, after.json));
  HLOFUZZ_RETURN_IF_ERROR(
      RecordBenchmarks(flags, std::move(after.measurements)));
  return status;
}

}  // namespace

absl::StatusOr<ExitStatus> Bench(Command& command, BenchFlags& flags) {
  const bool has_overlay = !command.flags.overlay.empty();
  const bool takes_turns = has_overlay || !flags.against.empty();
  if (!takes_turns && !flags.baseline_out.empty())
    return Invalid("--baseline-out needs --against or --xla-overlay");
  if (flags.measures_growth) return BenchGrowth(command, flags);
  if (MeasuresJaxlib(command.flags, flags) && flags.measures_throughput)
    return Invalid(
        "--throughput takes the pinned jaxlib by itself, and xla or native as "
        "--subject");
  if (MeasuresJaxlib(command.flags, flags))
    return BenchReleases(command, flags);
  HLOFUZZ_RETURN_IF_ERROR(ResolveCommit(flags));
  if (!command.HasXla()) {
    if (has_overlay) return Invalid(kHowToGetXla);
    if (command.flags.subjects.empty())
      command.terminal.PrintError(
          absl::StrCat("XLA is not measured: ", kHowToGetXla));
  }
  HLOFUZZ_ASSIGN_OR_RETURN(const ScratchFolder scratch,
                           ScratchFolder::Create());
  HLOFUZZ_ASSIGN_OR_RETURN(Words words, StageModules(command, scratch.path()));
  words.insert(words.end(), flags.google.begin(), flags.google.end());
  if (flags.measures_throughput) words.emplace_back("--throughput");
  Words subjects = command.flags.subjects;
  // The other subject is the same on both sides.
  if (subjects.empty() && takes_turns)
    subjects = {(has_overlay ? *command.xla() : NativeSubject()).name()};
  for (const std::string& subject : subjects)
    words.push_back("--subject=" + subject);
  return takes_turns ? BenchInTurns(command, flags, words)
                     : BenchAlone(command, flags, std::move(words),
                                  scratch.path() / "report.json");
}

}  // namespace hlofuzz
