#include "timing/history.h"

#include <filesystem>

#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "base/files.h"
#include "base/folders.h"
#include "base/text.h"
#include "timing/json_text.h"
#include "timing/statistics.h"

namespace hlofuzz::timing {
namespace {

// A level is the median of at most so many entries, and a step must hold for so
// many, as far as there are any.
constexpr size_t kEntriesOfLevel = 15;
constexpr size_t kEntriesOfStep = 3;

absl::StatusOr<HistoryEntry> ReadEntry(absl::string_view line) try {
  HLOFUZZ_ASSIGN_OR_RETURN(const Json json, ParseJson(line));
  if (json.at("version") != kHistoryVersion) {
    return Invalid("it has version ", OneLine(json["version"].dump()),
                   ", and this hlofuzz reads ", kHistoryVersion);
  }
  HistoryEntry entry = {
      json.at("commit"), json.at("date"), {json.at("machine")}};
  for (const auto& [name, series] : json.at("benchmarks").items()) {
    entry.measurements.by_name[name] = {series.at("nanoseconds"),
                                        series.at("peak_bytes")};
  }
  return entry;
} catch (const Json::exception& error) {
  return CauseOf(error);
}

std::string WriteEntry(const HistoryEntry& entry) {
  Json benchmarks = Json::object();
  for (const auto& [name, series] : entry.measurements.by_name) {
    if (series.nanoseconds.empty()) continue;
    benchmarks[name] = {{"nanoseconds", series.nanoseconds},
                        {"peak_bytes", series.peak_bytes}};
  }
  return PrintJson({{"version", kHistoryVersion},
                    {"commit", entry.commit},
                    {"date", entry.date},
                    {"machine", entry.measurements.machine},
                    {"benchmarks", benchmarks}});
}

struct Trend {
  std::vector<size_t> entries;
  std::vector<double> medians;
};

void AddSteps(const Trend& trend, double threshold, HistoryStep step,
              std::vector<HistoryStep>& steps) {
  const Sample all = trend.medians;
  for (size_t start = 0, i = 1; i < all.size(); ++i) {
    start = std::max(start + kEntriesOfLevel, i) - kEntriesOfLevel;
    const double level = Median(all.subspan(start, i - start));
    const Sample next = all.subspan(i, kEntriesOfStep);
    const auto [least, most] = std::ranges::minmax(next);
    if (least <= level * (1 + threshold) && most * (1 + threshold) >= level)
      continue;
    step.entry = trend.entries[i];
    step.previous = trend.entries[i - 1];
    step.ratio = Median(next) / level;
    step.has_lasted = next.size() > 1;
    steps.push_back(step);
    start = i;
  }
}

}  // namespace

absl::StatusOr<std::vector<HistoryEntry>> ReadHistory(absl::string_view text,
                                                      const std::string& path) {
  std::vector<HistoryEntry> history;
  int number = 0;
  for (absl::string_view line :
       absl::StrSplit(WithoutByteOrderMark(text), '\n')) {
    ++number;
    if (absl::StripAsciiWhitespace(line).empty()) continue;
    absl::StatusOr<HistoryEntry> entry = ReadEntry(line);
    HLOFUZZ_RETURN_IF_ERROR(
        At(absl::StrCat(path, ":", number, ": not a line of a history"),
           entry.status()));
    history.push_back(*std::move(entry));
  }
  return history;
}

absl::Status AppendToHistory(const std::string& path,
                             const HistoryEntry& entry) {
  // Two writers would each replace the file without the other's line.
  const std::string folder = std::filesystem::absolute(path).parent_path();
  HLOFUZZ_ASSIGN_OR_RETURN(const FolderLock lock, FolderLock::Await(folder));
  std::string text;
  if (std::error_code error; std::filesystem::exists(path, error)) {
    HLOFUZZ_ASSIGN_OR_RETURN(text, ReadFile(path));
    HLOFUZZ_RETURN_IF_ERROR(ReadHistory(text, path).status());
  }
  if (!text.empty() && text.back() != '\n') text += '\n';
  return WriteFileAtomically(path, text + WriteEntry(entry));
}

std::vector<HistoryStep> FindSteps(const std::vector<HistoryEntry>& history,
                                   Thresholds thresholds) {
  std::map<std::tuple<std::string, std::string, bool>, Trend> trends;
  for (size_t i = 0; i < history.size(); ++i) {
    const Measurements& measurements = history[i].measurements;
    for (const auto& [name, series] : measurements.by_name) {
      for (bool is_of_memory : {false, true}) {
        const Sample values =
            is_of_memory ? series.peak_bytes : series.nanoseconds;
        if (values.empty()) continue;
        Trend& trend = trends[{measurements.machine, name, is_of_memory}];
        trend.entries.push_back(i);
        trend.medians.push_back(
            std::max(Median(values), is_of_memory ? 1.0 : 0.0));
      }
    }
  }
  std::vector<HistoryStep> steps;
  for (const auto& [key, trend] : trends) {
    const auto& [machine, name, is_of_memory] = key;
    AddSteps(trend, is_of_memory ? thresholds.memory : thresholds.time,
             {name, is_of_memory}, steps);
  }
  std::ranges::stable_sort(steps, {}, &HistoryStep::entry);
  return steps;
}

}  // namespace hlofuzz::timing
