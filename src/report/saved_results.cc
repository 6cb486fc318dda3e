#include "report/saved_results.h"

#include <filesystem>
#include <set>

#include "base/files.h"
#include "base/text.h"
#include "report/json.h"

namespace hlofuzz {
namespace {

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
  absl::StatusOr<SavedResults> saved = ReadJson(text);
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
