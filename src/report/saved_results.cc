#include "report/saved_results.h"

#include <filesystem>
#include <set>

#include "base/files.h"
#include "base/text.h"
#include "report/json.h"
#include "timing/json_text.h"

namespace hlofuzz {
namespace {

using Saved = timing::Json;
using SavedTexts = std::vector<std::string>;

// Members that later releases added may be missing.
const Saved& MemberOrNone(const Saved& object, const char* key) {
  static const Saved& none = *new Saved();
  return object.contains(key) ? object.at(key) : none;
}

Finding SavedFinding(const Saved& json) {
  Finding finding = {.id = json.at("id"),
                     .is_new = json.at("status") != "known",
                     .summary = json.value("summary", ""),
                     .reproducer = {json.at("subject"), json.at("property")},
                     .path = json.at("reproducer"),
                     .is_listed_example = json.value("listed_example", false),
                     .note = json.value("note", ""),
                     .cases = json.value<int64_t>("cases", 1),
                     .seconds = json.value("seconds", 0.0),
                     .inputs = json.value("inputs", SavedTexts()),
                     .on_release = json.value("on_release", ""),
                     .first_case = json.value<int64_t>("first_case", 0),
                     .replay_flags = json.value("replay_flags", SavedTexts())};
  if (json.contains("caused_by_overlay"))
    finding.caused_by_overlay = json.at("caused_by_overlay").get<bool>();
  Failure& failure = finding.reproducer.failure;
  failure.rule = json.at("rule");
  failure.statement = json.value("statement", "");
  failure.expected = json.value("expected", "");
  failure.actual = json.value("actual", "");
  failure.rewritten = json.value("rewritten", "");
  return finding;
}

InputResult SavedInput(const Saved& json) {
  using enum InputResult::Status;
  const Saved& status = json.at("status");
  return {json.at("path"),
          status == NameOf(kChecked)   ? kChecked
          : status == NameOf(kSkipped) ? kSkipped
                                       : kRejected,
          json.value<int64_t>("instructions", 0), json.value("note", "")};
}

void ReadSavedCounts(const Saved& json, Results& results) {
  results.cases = json.at("cases");
  results.instructions = json.value<int64_t>("instructions", 0);
  results.largest_module = json.value<int64_t>("largest_module", 0);
  for (const auto& [property, by_subject] :
       MemberOrNone(json, "properties").items()) {
    for (const auto& [subject, cases] : by_subject.items())
      results.cases_by_property_and_subject[{property, subject}] = cases;
  }
  for (const auto& [pass, counts] : MemberOrNone(json, "passes").items()) {
    PassCounts& read = results.passes[pass];
    read.programs = counts.at("programs");
    read.changed = counts.at("changed");
    read.compared = counts.at("compared");
  }
  for (int i = 0; i < kFeatureCount; ++i) {
    const FeatureInfo& info = InfoOf(static_cast<Feature>(i));
    const Saved& cases = MemberOrNone(
        MemberOrNone(MemberOrNone(json, "features"), info.group), info.name);
    if (!cases.is_null()) results.cases_by_feature[i] = cases;
  }
  for (const Saved& target : MemberOrNone(json, "targets")) {
    results.fuzzed.push_back({target.at("subject"), target.at("property"),
                              target.at("executions"), target.at("seconds"),
                              target.at("seconds_on_known"),
                              target.at("edges")});
  }
}

absl::Status AddSavedRun(const Saved& json, Results& results) {
  const std::optional<Shard> shard = Shard::Parse(json.value("shard", "1/1"));
  if (!shard) return Invalid("its shard is not of the form I/N");
  results.merged.push_back(
      {json.at("seed"), *shard,
       json.value("fuzzing", !MemberOrNone(json, "targets").empty())});
  return absl::OkStatus();
}

absl::StatusOr<SavedResults> ReadSaved(const Saved& json) {
  if (!json.contains("version") || !json.contains("findings"))
    return Invalid(
        json.contains("benchmarks")
            ? "holds benchmarks; add them to a history with 'bench history "
              "FILE --add', and give that to --history"
            : "is not what --json writes for run, check, replay or fuzz");
  if (json.at("version") != kJsonVersion)
    return Invalid("format version ", OneLine(json.at("version").dump(), 20),
                   " is not one that this release reads (", kJsonVersion, ")");
  SavedResults saved;
  Results& results = saved.results;
  results.seed = json.at("seed");
  results.merged_seconds = json.at("seconds");
  results.was_interrupted = json.value("interrupted", false);
  for (const Saved& run : MemberOrNone(json, "merged"))
    HLOFUZZ_RETURN_IF_ERROR(AddSavedRun(run, results));
  if (results.merged.empty())
    HLOFUZZ_RETURN_IF_ERROR(AddSavedRun(json, results));
  results.stale_known = json.value("stale_known", SavedTexts());
  results.overlaid = json.value("overlay", SavedTexts());
  results.warnings = json.value("warnings", SavedTexts());
  results.errors = json.value("errors", SavedTexts());
  for (const auto& [name, description] : MemberOrNone(json, "subjects").items())
    results.subjects.emplace_back(name, description);
  for (const Saved& id : MemberOrNone(json, "fixed"))
    results.fixed.push_back({.id = id});
  for (const Saved& input : MemberOrNone(json, "inputs"))
    results.inputs.push_back(SavedInput(input));
  for (const Saved& finding : json.at("findings"))
    results.findings.push_back(SavedFinding(finding));
  ReadSavedCounts(json, results);
  for (const Saved& file : MemberOrNone(json, "coverage")) {
    saved.coverage.push_back(
        {file.at("file"), file.at("lines"), file.at("lines_run"),
         file.at("branches"), file.at("branches_taken"),
         file.at("logging_branches"), file.at("unreachable_branches"),
         file.at("missed_lines")});
  }
  return saved;
}

absl::Status LoadReproducerOf(Finding& finding,
                              const std::filesystem::path& folder,
                              const std::vector<KnownDefect>& known) {
  std::vector<std::string> places = {
      folder / std::filesystem::path(finding.path).filename(), finding.path};
  // A file of that name beside the results would be left from another run.
  if (finding.is_listed_example) places.erase(places.begin());
  if (const auto defect =
          std::ranges::find(known, finding.id, &KnownDefect::id);
      defect != known.end() && !finding.is_new)
    places.push_back(defect->path);
  const auto place = std::ranges::find_if(places, [](const std::string& path) {
    std::error_code error;
    return std::filesystem::is_regular_file(path, error);
  });
  if (place == places.end()) return Invalid("its reproducer is missing");
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string text, ReadFile(*place));
  HLOFUZZ_ASSIGN_OR_RETURN(Reproducer read, ReadReproducer(text, *place));
  finding.reproducer.test_case = std::move(read.test_case);
  finding.path = *place;
  return absl::OkStatus();
}

}  // namespace

std::string ResultsFileName(Shard shard) {
  return shard.count == 1 ? "results.json"
                          : absl::StrCat("results-", shard.number, "-of-",
                                         shard.count, ".json");
}

bool IsResultsFile(const std::string& path) {
  const std::string name = std::filesystem::path(path).filename();
  return name == ResultsFileName({}) ||
         MatchesGlob("results-[0-9]*-of-[0-9]*.json", name);
}

absl::StatusOr<std::vector<std::string>> FindResults(const std::string& path) {
  HLOFUZZ_ASSIGN_OR_RETURN(std::vector<std::string> files, ListFiles(path));
  if (!IsFolder(path)) return files;
  std::erase_if(files, std::not_fn(IsResultsFile));
  std::set<std::filesystem::path> folders;
  for (const std::string& file : files)
    folders.insert(std::filesystem::path(file).parent_path());
  // Merged results may lie above those that they were made from.
  std::erase_if(files, [&](const std::string& file) {
    for (auto folder = std::filesystem::path(file).parent_path();
         folder.has_relative_path();) {
      folder = folder.parent_path();
      if (folders.contains(folder)) return true;
    }
    return false;
  });
  return files;
}

absl::StatusOr<SavedResults> LoadResults(
    const std::string& path, const std::vector<KnownDefect>& known) {
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
  const absl::StatusOr<Saved> json = timing::ParseJson(text);
  HLOFUZZ_RETURN_IF_ERROR(At(path, json.status()));
  absl::StatusOr<SavedResults> saved;
  try {
    saved = ReadSaved(*json);
  } catch (const Saved::exception& error) {
    saved = timing::CauseOf(error);
  }
  HLOFUZZ_RETURN_IF_ERROR(At(path, saved.status()));
  for (Finding& finding : saved->results.findings) {
    const absl::Status loaded = LoadReproducerOf(
        finding, std::filesystem::path(path).parent_path(), known);
    if (!loaded.ok())
      saved->results.warnings.push_back(
          absl::StrCat(path, ": ", finding.id, ": ", loaded.message()));
  }
  return saved;
}

}  // namespace hlofuzz
