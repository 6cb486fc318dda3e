#include "report/merge.h"

#include <filesystem>
#include <set>
#include <tuple>

namespace hlofuzz {
namespace {

// Appends those whose keys are new.
template <typename T, typename Key = std::identity>
void AppendDistinct(std::vector<T>& all, std::vector<T>& more, Key key = {}) {
  std::set<std::string> seen;
  for (const T& item : all) seen.insert(std::invoke(key, item));
  for (T& item : more) {
    if (seen.insert(std::invoke(key, item)).second)
      all.push_back(std::move(item));
  }
}

// One run reduces the first case that fails, and keeps that reproducer.
auto RankInMerge(const Finding& finding) {
  const Case& reduced = finding.reproducer.test_case;
  return std::tuple(!finding.is_new, reduced.empty(), finding.is_listed_example,
                    finding.first_case, reduced.Size());
}

void MergeFinding(std::vector<Finding>& all, Finding finding) {
  const auto same = std::ranges::find(all, finding.id, &Finding::id);
  if (same == all.end()) {
    all.push_back(std::move(finding));
    return;
  }
  if (RankInMerge(finding) < RankInMerge(*same)) std::swap(finding, *same);
  same->cases += finding.cases;
  AppendDistinct(same->inputs, finding.inputs);
}

void MergeTarget(std::vector<FuzzedTarget>& all, const FuzzedTarget& target) {
  auto same = std::ranges::find_if(all, [&](const FuzzedTarget& other) {
    return other.subject == target.subject && other.property == target.property;
  });
  if (same == all.end())
    same = all.insert(same, {target.subject, target.property});
  same->executions += target.executions;
  same->seconds += target.seconds;
  same->seconds_on_known += target.seconds_on_known;
  same->edges = std::max(same->edges, target.edges);
}

void MergeCounts(Results& all, const Results& more) {
  all.merged_seconds += more.merged_seconds;
  all.cases += more.cases;
  all.instructions += more.instructions;
  all.largest_module = std::max(all.largest_module, more.largest_module);
  for (const auto& [names, cases] : more.cases_by_property_and_subject)
    all.cases_by_property_and_subject[names] += cases;
  for (int i = 0; i < kMostFeatures; ++i)
    all.cases_by_feature[i] += more.cases_by_feature[i];
  all.AddCounters(more.counters);
  for (const auto& [cause, cases] : more.skipped) all.AddSkipped(cause, cases);
  for (const FuzzedTarget& target : more.fuzzed)
    MergeTarget(all.fuzzed, target);
}

void MergeRun(Results& all, Results more) {
  if (all.merged.empty()) all.seed = more.seed;
  all.merged.insert(all.merged.end(), more.merged.begin(), more.merged.end());
  all.was_interrupted |= more.was_interrupted;
  MergeCounts(all, more);
  AppendDistinct(all.subjects, more.subjects,
                 [](const auto& subject) { return subject.first; });
  AppendDistinct(all.inputs, more.inputs, [](const InputResult& input) {
    return input.path + input.note;
  });
  AppendDistinct(all.programs, more.programs,
                 [](const ProgramVerdict& program) {
                   return program.path + program.release;
                 });
  AppendDistinct(all.fixed, more.fixed, &KnownDefect::id);
  for (const auto texts : {&Results::stale_known, &Results::overlaid,
                           &Results::warnings, &Results::errors})
    AppendDistinct(all.*texts, more.*texts);
  for (Finding& finding : more.findings)
    MergeFinding(all.findings, std::move(finding));
}

}  // namespace

absl::StatusOr<SavedResults> MergeResults(
    const std::vector<std::string>& files,
    const std::vector<KnownDefect>& known) {
  SavedResults all;
  std::set<std::filesystem::path> seen;
  for (const std::string& file : files) {
    if (std::error_code error;
        !seen.insert(std::filesystem::weakly_canonical(file, error)).second)
      continue;
    HLOFUZZ_ASSIGN_OR_RETURN(SavedResults more, LoadResults(file, known));
    MergeRun(all.results, std::move(more.results));
    AppendDistinct(all.coverage, more.coverage, &FileCoverage::name);
  }
  std::ranges::sort(all.results.findings, {}, &Finding::id);
  return all;
}

}  // namespace hlofuzz
