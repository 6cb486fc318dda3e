#include "report/html/charts.h"

#include <map>

#include "absl/strings/str_format.h"
#include "base/text.h"
#include "report/markup.h"
#include "timing/statistics.h"

namespace hlofuzz {
namespace {

constexpr size_t kMostPoints = 120;
// The plot's edges in a chart of 340 by 130.
constexpr double kPlotLeft = 58;
constexpr double kPlotRight = 332;
constexpr double kPlotTop = 10;
constexpr double kPlotBottom = 108;

struct ChartSeries {
  std::string name;
  std::string machine;
  bool is_of_memory = false;

  auto operator<=>(const ChartSeries&) const = default;
};

struct Chart {
  // Both by the entry of the history.
  std::map<size_t, double> values;
  std::map<size_t, double> step_ratios;
};

// Of nanoseconds or bytes.
std::string WithUnit(double value, bool is_of_memory) {
  static constexpr const char* kUnits[2][4] = {{"ns", "µs", "ms", "s"},
                                               {"B", "kB", "MB", "GB"}};
  int unit = 0;
  for (; value >= 999.5 && unit < 3; ++unit) value /= 1000;
  return absl::StrFormat("%.3g %s", value, kUnits[is_of_memory][unit]);
}

std::string ChartFigure(const ChartSeries& series, Chart chart,
                        const std::vector<timing::HistoryEntry>& history) {
  std::map<size_t, double>& values = chart.values;
  const size_t hidden = values.size() - std::min(values.size(), kMostPoints);
  values.erase(values.begin(), std::next(values.begin(), hidden));
  const auto amount = [&](double value) {
    return WithUnit(value, series.is_of_memory);
  };
  const auto commit = [&](size_t entry) {
    return AsMarkup(OneLine(history[entry].commit, 14));
  };
  double top = 1e-9;
  for (const auto& [entry, value] : values) top = std::max(top, value);

  std::string line;
  std::string points;
  int place = 0;
  for (const auto& [entry, value] : values) {
    const double x =
        kPlotLeft + (kPlotRight - kPlotLeft) * (place++ + 0.5) / values.size();
    const double y = kPlotBottom - (kPlotBottom - kPlotTop) * value / top;
    const bool is_step = chart.step_ratios.contains(entry);
    absl::StrAppendFormat(&line, "%.1f,%.1f ", x, y);
    absl::StrAppendFormat(
        &points,
        R"(<circle cx="%.1f" cy="%.1f" r="%d"%s><title>%s at %s, %s</title></circle>)",
        x, y, is_step ? 4 : 2, is_step ? " class=\"step\"" : "", amount(value),
        commit(entry), AsMarkup(OneLine(history[entry].date, 40)));
  }
  std::string notes = absl::StrCat(series.is_of_memory ? "memory" : "time",
                                   " on ", AsMarkup(OneLine(series.machine)));
  if (hidden > 0)
    absl::StrAppend(&notes, "; the latest ", kMostPoints, " runs");
  for (const auto& [entry, ratio] : chart.step_ratios)
    absl::StrAppendFormat(&notes, "; <strong>%+.0f%% at %s</strong>",
                          100 * (ratio - 1), commit(entry));
  return absl::StrCat(
      "<figure class=\"chart\"><figcaption><code>",
      AsMarkup(OneLine(series.name)), "</code><br><small>", notes,
      "</small></figcaption>",
      R"(<svg viewBox="0 0 340 130" role="img" aria-label=")",
      AsMarkup(OneLine(series.name)), "\">",
      absl::StrFormat(
          R"(<path d="M%g %gV%gH%g"/><text x="%g" y="%g" text-anchor="end">%s</text><text x="%g" y="%g" text-anchor="end">0</text>)",
          kPlotLeft, kPlotTop, kPlotBottom, kPlotRight, kPlotLeft - 4,
          kPlotTop + 4, amount(top), kPlotLeft - 4, kPlotBottom),
      absl::StrFormat(
          R"(<text x="%g" y="124">%s</text><text x="%g" y="124" text-anchor="end">%s</text>)",
          kPlotLeft, commit(values.begin()->first), kPlotRight,
          commit(values.rbegin()->first)),
      "<polyline points=\"", line, "\"/>", points, "</svg></figure>\n");
}

}  // namespace

std::string HistoryCharts(const std::vector<timing::HistoryEntry>& history) {
  std::map<ChartSeries, Chart> charts;
  for (size_t entry = 0; entry < history.size(); ++entry) {
    const timing::Measurements& measured = history[entry].measurements;
    for (const auto& [name, series] : measured.by_name) {
      if (!series.nanoseconds.empty())
        charts[{name, measured.machine, false}].values[entry] =
            timing::Median(series.nanoseconds);
      if (!series.peak_bytes.empty())
        charts[{name, measured.machine, true}].values[entry] =
            timing::Median(series.peak_bytes);
    }
  }
  for (const timing::HistoryStep& step : timing::FindSteps(history, {}))
    charts
        .at({step.name, history[step.entry].measurements.machine,
             step.is_of_memory})
        .step_ratios[step.entry] = step.ratio;
  std::string stepped;
  std::string level;
  for (auto& [series, chart] : charts) {
    if (!chart.step_ratios.empty()) {
      stepped += ChartFigure(series, std::move(chart), history);
    } else if (!series.is_of_memory) {
      level += ChartFigure(series, std::move(chart), history);
    }
  }
  return stepped + level;
}

}  // namespace hlofuzz
