#include "variants/coverage.h"

#include <filesystem>

#include "absl/strings/str_join.h"
#include "base/files.h"
#include "base/subprocess.h"
#include "cli/command.h"
#include "report/saved_results.h"
#include "report/scores.h"
#include "variants/variants.h"

namespace hlofuzz {
namespace {

constexpr char kProgram[] = "hlofuzz";

absl::StatusOr<std::string> ExportReport(const Variants& variants,
                                         const Sources& sources,
                                         const std::string& counters) {
  const std::string merged = counters + ".merged";
  HLOFUZZ_RETURN_IF_ERROR(
      variants.RunTool({"llvm-profdata", "merge", counters, "-o", merged})
          .status());
  std::vector<std::string> command = {
      "llvm-cov",
      "export",
      "--skip-functions",
      "--instr-profile=" + merged,
      "--compilation-dir=" + variants.folder().string(),
      variants.PathOf(kProgram)};
  for (const SourceFile& source : sources) {
    command.push_back(variants.folder() / "sources" / kProgram / source.name);
  }
  return variants.RunTool(command);
}

}  // namespace

absl::StatusOr<ExitStatus> Coverage(Command& command) {
  HLOFUZZ_RETURN_IF_ERROR(command.CheckHasVariants());
  if (!std::filesystem::exists(SharedFile("llvm-cov"))) {
    return Invalid(
        "coverage needs a build by Clang with llvm-cov beside it, such as the "
        "one with XLA");
  }
  HLOFUZZ_ASSIGN_OR_RETURN(const Exemptions unreachable,
                           LoadExemptions("unreachable-branches.tsv"));
  Sources sources;
  std::vector<std::string> subjects;
  for (const Subject* subject : command.subjects) {
    HLOFUZZ_ASSIGN_OR_RETURN(
        Sources some,
        ReadComponentSources(subjects.emplace_back(subject->name())));
    std::ranges::move(some, std::back_inserter(sources));
  }
  // Those take minutes to build.
  std::erase_if(sources, [&](const SourceFile& source) {
    const Component* component = CostlyComponentOf(source);
    return component != nullptr && !command.flags.property_globs.empty() &&
           !command.Names(*component);
  });
  command.terminal.PrintError("building with counters");
  Variants variants("coverage", "coverage");
  HLOFUZZ_ASSIGN_OR_RETURN(
      const bool built,
      variants.Build({{kProgram, sources}}, command.settings.jobs));
  if (!built)
    return absl::InternalError(variants.LogPath() + ": the build failed");

  HLOFUZZ_ASSIGN_OR_RETURN(const ScratchFolder scratch,
                           ScratchFolder::Create());
  const std::string counters = scratch.path() / "counters";
  const std::string json = scratch.path() / "json";
  std::vector<std::string> run =
      command.RunCommandOf(variants.PathOf(kProgram), kTimeOfRun);
  // Under this program's name, for the commands that it prints.
  run.insert(run.begin(),
             {"env", "LLVM_PROFILE_FILE=" + counters + "%c", "bash", "-c",
              R"(exec -a "$0" "$@")", command.terminal.program()});
  run.insert(run.end(), {"--subject", absl::StrJoin(subjects, ","), "--out",
                         command.settings.out_folder, "--json", json});
  run.insert(run.end(), {"--junit", command.flags.junit, "--markdown",
                         command.flags.markdown});
  Subprocess process;
  HLOFUZZ_RETURN_IF_ERROR(process.StartInForeground(run));
  HLOFUZZ_RETURN_IF_ERROR(process.Wait().status());
  if (process.exit_status() > kNewFinding) {
    return process.exit_status() == kBadUsageOrInput ? kBadUsageOrInput
                                                     : kHarnessFault;
  }

  HLOFUZZ_ASSIGN_OR_RETURN(const std::string report,
                           ExportReport(variants, sources, counters));
  HLOFUZZ_ASSIGN_OR_RETURN(const auto files,
                           ReadCoverage(report, sources, unreachable));
  command.terminal.Print(DescribeCoverage(files));
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string results, ReadFile(json));
  const std::filesystem::path out = command.settings.out_folder;
  const std::string saved = IsFolder(out) ? out / ResultsFileName({}) : "";
  for (const std::string& path : {saved, command.flags.json}) {
    if (!path.empty())
      HLOFUZZ_RETURN_IF_ERROR(
          WriteFileAtomically(path, WriteCoverageJson(results, files)));
  }
  return static_cast<ExitStatus>(process.exit_status());
}

}  // namespace hlofuzz
