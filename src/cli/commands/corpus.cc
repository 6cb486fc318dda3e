#include "runner/fuzzing/corpus.h"

#include <filesystem>
#include <set>

#include "absl/strings/str_format.h"
#include "base/files.h"
#include "base/folders.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/fuzz_targets.h"
#include "generators/loading/excerpts.h"
#include "hlo/input.h"
#include "hlo/text/format.h"
#include "hlo/wire/format.h"
#include "report/merge.h"

namespace hlofuzz {
namespace {

namespace fs = std::filesystem;

// Cuts the modules of a file or folder into inputs for the readers.
absl::Status AddExcerpts(Command& command, const std::string& path,
                         const InputFolder& excerpts) {
  const auto add = [&](const Property& property, const Module& module) {
    const absl::StatusOr<std::string> input = property.input_of(module);
    if (!input.ok()) return absl::OkStatus();
    return WriteFileAtomically(fs::path(excerpts.Of(property)) /
                                   absl::StrCat(absl::Hex(StableHash(*input))),
                               *input);
  };
  HLOFUZZ_ASSIGN_OR_RETURN(const auto files, ListFiles(path));
  for (const std::string& file : files) {
    HLOFUZZ_ASSIGN_OR_RETURN(const std::string content, ReadFile(file));
    const absl::StatusOr<std::vector<Module>> modules =
        ReadModules(content, file);
    if (!modules.ok()) {
      command.AddUnread(file, modules.status());
      continue;
    }
    for (const Module& module : *modules) {
      for (const Module& excerpt : ExcerptsOf(module)) {
        for (const Property* property : AllProperties()) {
          if (property->input_of != nullptr)
            HLOFUZZ_RETURN_IF_ERROR(add(*property, excerpt));
        }
      }
    }
  }
  return absl::OkStatus();
}

// Those of a campaign's folder, a corpus, or a folder of such folders.
absl::StatusOr<std::vector<InputFolder>> FindInputs(const fs::path& path) {
  for (const char* inner : {"corpus", "seeds", "."}) {
    if (std::error_code error;
        fs::exists(path / inner / InputFolder::kVersionFile, error)) {
      return std::vector{InputFolder(path / inner)};
    }
  }
  std::vector<InputFolder> folders;
  HLOFUZZ_ASSIGN_OR_RETURN(const auto files, ListFiles(path));
  for (const fs::path file : files) {
    if (file.filename() == InputFolder::kVersionFile)
      folders.emplace_back(file.parent_path());
  }
  return folders;
}

// Copies the reproducers into --out, with their logs.
absl::Status GatherFindings(const fs::path& out, Results& results) {
  for (Finding& finding : results.findings) {
    if (finding.is_listed_example || finding.reproducer.test_case.empty())
      continue;
    const fs::path reproducer = finding.path;
    for (const fs::path& file :
         {reproducer, fs::path(reproducer).replace_extension(".log")}) {
      if (const auto content = ReadFile(file); content.ok())
        HLOFUZZ_RETURN_IF_ERROR(
            WriteFileAtomically(out / file.filename(), *content));
    }
    finding.path = out / reproducer.filename();
  }
  return absl::OkStatus();
}

absl::Status MergeShardResults(Command& command,
                               const std::vector<std::string>& files) {
  HLOFUZZ_ASSIGN_OR_RETURN(SavedResults saved,
                           MergeResults(files, command.settings.known));
  const fs::path out = command.settings.out_folder;
  // Results beside those that they were made from would count twice.
  command.flags.saves_results =
      std::ranges::none_of(files, [&](const fs::path& file) {
        std::error_code error;
        return fs::equivalent(file.parent_path(), out, error);
      });
  const Results own = std::exchange(command.results, std::move(saved.results));
  HLOFUZZ_RETURN_IF_ERROR(GatherFindings(out, command.results));
  // Unlike what the shards met, this is the merge's own failure.
  const auto rejected = std::ranges::find(
      own.inputs, InputResult::Status::kRejected, &InputResult::status);
  return rejected == own.inputs.end() ? absl::OkStatus()
                                      : Invalid(rejected->note);
}

// `change` gives nothing for a target that it has no inputs for.
using Change = absl::FunctionRef<std::optional<absl::StatusOr<CorpusChange>>(
    const Fuzzers&, const Target&)>;

absl::Status ChangeSeeds(Command& command, Change change) {
  command.DropCostlyUnlessNamed();
  HLOFUZZ_ASSIGN_OR_RETURN(const auto targets, SetUpFuzzTargets(command, {}));
  HLOFUZZ_RETURN_IF_ERROR(command.Seeds().CheckVersion());
  Fuzzers fuzzers = command.NewFuzzers();
  for (const Target& target : targets) {
    HLOFUZZ_RETURN_IF_ERROR(fuzzers.PrepareFor(target));
    const auto result = change(fuzzers, target);
    if (!result) continue;
    HLOFUZZ_ASSIGN_OR_RETURN(const CorpusChange done, *result);
    command.results.cases += done.inputs + done.failing;
    command.terminal.Print(absl::StrFormat(
        "%-32s %5d -> %5d inputs, %9s%s\n", target.name(), done.inputs_before,
        done.inputs, Counted(done.bytes, "byte"),
        done.failing == 0
            ? ""
            : absl::StrCat("; ", done.failing, " fail and were left alone")));
  }
  return absl::OkStatus();
}

absl::Status MergeIntoSeeds(Command& command,
                            const std::vector<InputFolder>& folders) {
  return ChangeSeeds(
      command,
      [&](const Fuzzers& fuzzers,
          const Target& target) -> std::optional<absl::StatusOr<CorpusChange>> {
        std::set<std::string> sources;
        for (const InputFolder& folder : folders) {
          const std::string source = folder.Of(*target.property);
          if (IsFolder(source)) sources.insert(source);
        }
        if (sources.empty()) return std::nullopt;
        return MergeInputs(fuzzers, target, command.Seeds(),
                           {sources.begin(), sources.end()});
      });
}

}  // namespace

absl::Status MergeCorpus(Command& command) {
  std::vector<std::string> paths = command.flags.paths;
  if (paths.empty()) paths.push_back(command.settings.out_folder);
  HLOFUZZ_ASSIGN_OR_RETURN(const auto excerpts, ScratchFolder::Create());
  std::vector<InputFolder> folders;
  std::vector<std::string> results;
  for (const std::string& path : paths) {
    HLOFUZZ_ASSIGN_OR_RETURN(auto found, FindInputs(path));
    const size_t results_before = results.size();
    if (IsFolder(path) || IsResultsFile(path)) {
      HLOFUZZ_ASSIGN_OR_RETURN(const auto files, FindResults(path));
      results.insert(results.end(), files.begin(), files.end());
    }
    if (found.empty() && results.size() == results_before) {
      HLOFUZZ_RETURN_IF_ERROR(
          AddExcerpts(command, path, found.emplace_back(excerpts.path())));
    }
    for (const InputFolder& folder : found)
      HLOFUZZ_RETURN_IF_ERROR(folder.CheckVersion());
    folders.insert(folders.end(), found.begin(), found.end());
  }
  if (!folders.empty())
    HLOFUZZ_RETURN_IF_ERROR(MergeIntoSeeds(command, folders));
  return results.empty() ? absl::OkStatus()
                         : MergeShardResults(command, results);
}

absl::Status PruneCorpus(Command& command) {
  const InputFolder seeds = command.Seeds();
  return ChangeSeeds(
      command,
      [&](const Fuzzers& fuzzers,
          const Target& target) -> std::optional<absl::StatusOr<CorpusChange>> {
        if (!IsFolder(seeds.Of(target))) return std::nullopt;
        return PruneInputs(fuzzers, target, seeds);
      });
}

}  // namespace hlofuzz
