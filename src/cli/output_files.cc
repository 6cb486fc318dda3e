#include "cli/output_files.h"

#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "base/files.h"
#include "base/status.h"
#include "base/text.h"
#include "cli/user_programs.h"
#include "hlo/input.h"
#include "report/json.h"
#include "report/junit.h"
#include "report/markdown.h"
#include "report/saved_results.h"

namespace hlofuzz {

namespace {

// As after "--json dumps/*.txt", where the shell gives the flag the first.
bool HoldsUsersProgram(const std::string& path) {
  if (!IsRegularFile(path)) return false;
  const std::string content = ReadFile(path).value_or("");
  // Our own reports quote modules.
  if (content.empty() || absl::StartsWith(content, "{") ||
      absl::StartsWith(content, "<") || absl::StartsWith(content, "## hlofuzz"))
    return false;
  return absl::StartsWith(std::filesystem::path(path).filename().string(),
                          "module_") ||
         absl::EndsWith(path, ".npz") || IsStableHlo(content) ||
         !absl::IsNotFound(ReadModules(content, path).status());
}

void SetAside(const std::string& path) {
  std::error_code ignored;
  std::filesystem::rename(path, path + ".previous", ignored);
}

// Of this shard, and of any other run.
void SetAsideOldResults(const Command& command, const std::string& own) {
  const Results& results = command.results;
  std::error_code error;
  std::vector<std::string> paths;
  for (const auto& entry :
       std::filesystem::directory_iterator(command.settings.out_folder, error))
    paths.push_back(entry.path());
  for (const std::string& path : paths) {
    if (!IsResultsFile(path)) continue;
    const absl::StatusOr<SavedResults> old =
        ReadJson(ReadFile(path).value_or(""));
    // An unfinished one would replace the last that had finished.
    if (path == own && old.ok() && old->results.cases == 0) continue;
    const auto is_of_this_run = [&](const MergedRun& run) {
      return run.shard.count == results.shard.count &&
             run.selection == results.selection;
    };
    if (path == own ||
        (old.ok() && !std::ranges::all_of(old->results.merged, is_of_this_run)))
      SetAside(path);
  }
}

}  // namespace

std::vector<OutputFile> OutputFilesOf(const Command& command) {
  const Flags& flags = command.flags;
  return {{"--json", flags.json},
          {"--junit", flags.junit},
          {"--markdown", flags.markdown},
          {"--html", flags.html}};
}

absl::Status CheckOutputFiles(const Command& command,
                              std::vector<OutputFile> outputs) {
  const Flags& flags = command.flags;
  // Such as /dev/null.
  std::erase_if(outputs, [](const OutputFile& output) {
    std::error_code absent;
    return output.path.empty() ||
           std::filesystem::is_other(output.path, absent);
  });
  std::vector<std::string> inputs = flags.paths;
  inputs.insert(inputs.end(), {flags.arguments, flags.history, flags.script});
  std::erase_if(inputs, std::not_fn(IsRegularFile));
  const std::string results =
      std::filesystem::path(command.settings.out_folder) /
      ResultsFileName(command.results.shard);
  if (flags.saves_results &&
      (flags.json.empty() || !IsSameFile(flags.json, results)))
    outputs.push_back({"--out", results});
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    const auto is_same = std::bind_front(IsSameFile, output->path);
    if (const auto other = std::ranges::find_if(outputs.begin(), output,
                                                is_same, &OutputFile::path);
        other != output)
      return Invalid(output->path, ": ", other->flag, " and ", output->flag,
                     " would both write it");
    if (output->path == "-") continue;
    if (std::ranges::any_of(inputs, is_same))
      return Invalid(output->path, ": it is an input, and ", output->flag,
                     " would replace it");
    if (HoldsUsersProgram(output->path))
      return Invalid(output->path, ": it holds a program or a dump, and ",
                     output->flag, " would replace it");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> PathOfReduced(const std::filesystem::path& out,
                                          const std::filesystem::path& input,
                                          const std::string& extension) {
  const bool names_file = !IsFolder(out) && out.has_extension() &&
                          (out.extension() == extension ||
                           IsOneOf(out.extension().string(), {".hlo", ".txt"}));
  const std::string stem = input == "-" ? "module" : input.stem();
  std::string output =
      names_file ? out : out / absl::StrCat(stem, ".reduced", extension);
  if (std::error_code absent;
      std::filesystem::equivalent(output, input, absent))
    return Invalid("--out would overwrite it");
  return output;
}

void MarkUnfinished(const Command& command, const std::string& why) {
  const Flags& flags = command.flags;
  Results unfinished = {.seed = command.results.seed, .errors = {why}};
  unfinished.shard = command.results.shard;
  unfinished.selection = command.results.selection;
  // What cannot be written now is reported when the run ends.
  const auto replace = [](const std::string& path, const std::string& content) {
    if (IsRegularFile(path)) WriteFileAtomically(path, content).IgnoreError();
  };
  if (flags.saves_results && IsFolder(command.settings.out_folder)) {
    const std::string own = std::filesystem::path(command.settings.out_folder) /
                            ResultsFileName(unfinished.shard);
    SetAsideOldResults(command, own);
    WriteFileAtomically(own, WriteJson(unfinished)).IgnoreError();
  }
  // A merge may be about to read it.
  if (!flags.merges_results) replace(flags.json, WriteJson(unfinished));
  replace(flags.junit, WriteJunit(command.terminal.program(), unfinished));
  replace(flags.markdown,
          WriteMarkdown(command.terminal.program(), unfinished));
}

std::string SelectionOf(const Flags& flags) {
  std::map<std::string, std::vector<std::string>> given = flags.options;
  // Without one, each shard searches on its own.
  if (flags.seed) given["--seed"] = {absl::StrCat(*flags.seed)};
  given["--property"] = flags.property_globs;
  given["--subject"] = flags.subjects;
  std::vector<std::string> words;
  for (auto& [flag, values] : given) {
    if (!flags.options.contains(flag)) std::ranges::sort(values);
    if (!values.empty())
      words.insert(words.end(), {flag, ShellQuote(absl::StrJoin(values, ","))});
  }
  return absl::StrJoin(words, " ");
}

}  // namespace hlofuzz
