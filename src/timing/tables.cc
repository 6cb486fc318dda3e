#include "timing/tables.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "timing/statistics.h"

namespace hlofuzz::timing {
namespace {

// Each unit is a thousand times the one before.
std::string InUnits(double value, std::initializer_list<const char*> units) {
  const auto* unit = units.begin();
  for (; value >= 999.5 && unit + 1 != units.end(); ++unit) value /= 1000;
  return absl::StrFormat("%.*f %s",
                         value < 9.995   ? 2
                         : value < 99.95 ? 1
                                         : 0,
                         std::max(value, 0.0), *unit);
}

std::string LabelOf(const Change& change) {
  static constexpr const char* kLabels[] = {
      "", "SLOWER", "faster", "too few repetitions", "MISSING", "new"};
  std::string label = kLabels[static_cast<int>(change.time)];
  if (!change.error.empty()) label += ": " + OneLine(change.error);
  if (change.takes_more_memory)
    label += label.empty() ? "MORE MEMORY" : ", MORE MEMORY";
  return label;
}

std::string VerdictOf(const Comparison& comparison) {
  const std::vector<Change>& changes = comparison.changes;
  const int64_t unjudged = std::ranges::count(
      changes, Change::Time::kTooFewRepetitions, &Change::time);
  std::string text;
  if (unjudged > 0) {
    text = absl::StrCat(
        "No verdict on the time of ", Counted(unjudged, "benchmark"),
        ": too few repetitions. Run both sides with --benchmark_repetitions=",
        comparison.repetitions_needed,
        " or more, and keep each repetition, not only the aggregates.\n");
  }
  switch (comparison.verdict()) {
    case Comparison::Verdict::kPass:
      return absl::StrCat("No regression in ",
                          Counted(changes.size(), "benchmark"), ".\n");
    case Comparison::Verdict::kRegression:
      return absl::StrCat(
          text,
          Counted(std::ranges::count_if(changes, &Change::is_regression),
                  "regression"),
          " in ", Counted(changes.size(), "benchmark"), ".\n");
    default:
      return unjudged > 0 ? text
                          : "No verdict: no benchmark ran on both sides.\n";
  }
}

}  // namespace

std::string DescribeSeconds(double seconds) {
  return InUnits(seconds * 1e6, {"us", "ms", "s"});
}

std::string DescribeBytes(double bytes) {
  return InUnits(bytes / 1000, {"kB", "MB", "GB"});
}

std::string DescribeRatio(std::optional<double> ratio) {
  return ratio ? absl::StrFormat("%+.1f%%", 100 * (*ratio - 1)) : "";
}

std::string DescribeMedians(absl::Span<const Measurements> sides) {
  constexpr char kRow[] = "%-40s %19s %19s\n";
  std::string text = absl::StrFormat(kRow, "benchmark", "time", "memory");
  for (const auto& [name, last] : sides.back().by_name) {
    std::vector<std::string> times, bytes;
    for (const Measurements& side : sides) {
      const Series& series = side.by_name.at(name);
      const bool has_run = series.error.empty();
      times.push_back(has_run
                          ? DescribeSeconds(Median(series.nanoseconds) * 1e-9)
                          : "fails");
      bytes.push_back(has_run ? DescribeBytes(Median(series.peak_bytes))
                              : "fails");
    }
    absl::StrAppendFormat(&text, kRow, OneLine(name),
                          absl::StrJoin(times, " -> "),
                          absl::StrJoin(bytes, " -> "));
  }
  return text;
}

std::string DescribeSubjects(const Measurements& measurements) {
  std::string rows;
  for (const auto& [name, native] : measurements.by_name) {
    const auto other = measurements.by_name.find(
        absl::StrReplaceAll(name, {{"/native/", "/xla/"}}));
    if (other == measurements.by_name.end() || other->first == name) continue;
    const Series& xla = other->second;
    if (native.nanoseconds.empty() || xla.nanoseconds.empty()) continue;
    absl::StrAppendFormat(&rows, "%-48s %9.1fx",
                          absl::StrReplaceAll(name, {{"/native/", "/"}}),
                          TypicalRatio(native.nanoseconds, xla.nanoseconds));
    if (!native.peak_bytes.empty() && !xla.peak_bytes.empty() &&
        Median(xla.peak_bytes) > 0)
      absl::StrAppendFormat(
          &rows, " %9.1f%%",
          100 * Median(native.peak_bytes) / Median(xla.peak_bytes));
    rows += '\n';
  }
  if (rows.empty()) return "";
  return absl::StrFormat("\n%-48s %10s %10s\n%s", "native against xla", "speed",
                         "memory", rows);
}

std::string DescribeOverheads(const Measurements& measurements) {
  constexpr char kRow[] = "%-56s %7s %12s\n";
  std::string rows;
  for (const auto& [name, series] : measurements.by_name) {
    const size_t slash = name.find('/');
    if (slash == std::string::npos) continue;
    const auto found = measurements.by_name.find(
        name.substr(0, name.find('-')) + "-bare" + name.substr(slash));
    if (found == measurements.by_name.end() || found->first == name) continue;
    const Series& bare = found->second;
    if (series.nanoseconds.empty() || bare.nanoseconds.empty()) continue;
    const bool has_memory =
        !series.peak_bytes.empty() && !bare.peak_bytes.empty();
    absl::StrAppendFormat(
        &rows, kRow, absl::StripSuffix(name, "/manual_time"),
        has_memory ? ""
                   : absl::StrFormat("%.2f", TypicalRatio(series.nanoseconds,
                                                          bare.nanoseconds)),
        has_memory
            ? DescribeBytes(Median(series.peak_bytes) - Median(bare.peak_bytes))
            : "");
  }
  if (rows.empty()) return "";
  return "\n" +
         absl::StrFormat(kRow, "against the bare loop", "speed",
                         "more memory") +
         rows;
}

std::string DescribeComparison(const Comparison& comparison) {
  std::string text = absl::StrFormat("%-52s %9s %8s %9s\n", "benchmark", "time",
                                     "p", "memory");
  for (const Change& change : comparison.changes) {
    absl::StrAppendFormat(
        &text, "%-52s %9s %8s %9s  %s", OneLine(change.name),
        DescribeRatio(change.time_ratio),
        change.chance < 1 ? absl::StrFormat("%.2g", change.chance) : "",
        DescribeRatio(change.memory_ratio), LabelOf(change));
    absl::StripTrailingAsciiWhitespace(&text);
    text += '\n';
  }
  return absl::StrCat(text, "\n", VerdictOf(comparison));
}

std::string DescribeHistory(const std::vector<HistoryEntry>& history,
                            const std::vector<HistoryStep>& steps) {
  std::string text;
  for (const HistoryStep& step : steps) {
    const HistoryEntry& entry = history[step.entry];
    absl::StrAppendFormat(
        &text, "%s on %s: %s %s at %s (%s), after %s%s\n", OneLine(step.name),
        OneLine(entry.measurements.machine),
        step.is_of_memory ? "memory" : "time", DescribeRatio(step.ratio),
        OneLine(entry.commit), OneLine(entry.date),
        OneLine(history[step.previous].commit),
        step.has_lasted ? "" : "; seen once so far");
  }
  return absl::StrCat(text, Counted(steps.size(), "step"), " in ",
                      Counted(history.size(), "run"), ".\n");
}

}  // namespace hlofuzz::timing
