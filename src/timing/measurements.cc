#include "timing/measurements.h"

#include <unistd.h>

#include <climits>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "timing/json_text.h"

namespace hlofuzz::timing {
namespace {

// An empty loop measures as no time at all, and ratios need some.
constexpr double kLeastNanoseconds = 1e-6;

// Before version 1.5, only an aggregate's name shows that it is one.
std::optional<std::string> AggregatedName(const Json& run) {
  const std::string name = run.at("name");
  if (run.value("run_type", "") == "iteration") return std::nullopt;
  if (run.contains("run_type")) return run.value("run_name", name);
  for (absl::string_view suffix :
       {"_mean", "_median", "_stddev", "_BigO", "_RMS"}) {
    if (absl::EndsWith(name, suffix))
      return name.substr(0, name.size() - suffix.size());
  }
  return std::nullopt;
}

absl::Status AddRun(const Json& run, Clock clock, Measurements& all) {
  static const std::map<std::string, double> kUnits = {
      {"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}};
  if (run.contains("big_o") || run.contains("rms")) return absl::OkStatus();
  if (const auto name = AggregatedName(run)) {
    all.by_name.try_emplace(*name);
    return absl::OkStatus();
  }
  const std::string name = run.at("name");
  Series& series = all.by_name[name];
  if (run.value("error_occurred", false) || run.value("skipped", false)) {
    series.error = run.value("error_message", run.value("skip_message", ""));
    if (series.error.empty()) series.error = "it gave no reason";
    return absl::OkStatus();
  }
  const bool by_wall =
      clock == Clock::kWall ||
      (clock == Clock::kDeclared && (absl::StrContains(name, "/real_time") ||
                                     absl::StrContains(name, "/manual_time")));
  const std::string unit = run.value("time_unit", "ns");
  if (!kUnits.contains(unit)) return Invalid("'", unit, "' is no unit of time");
  const double time = run.at(by_wall ? "real_time" : "cpu_time").get<double>() *
                      kUnits.at(unit);
  if (time < 0 || !std::isfinite(time))
    return Invalid("its time is negative or too large");
  series.nanoseconds.push_back(std::max(time, kLeastNanoseconds));
  if (run.contains("max_bytes_used"))
    series.peak_bytes.push_back(run["max_bytes_used"]);
  return absl::OkStatus();
}

absl::StatusOr<Json> ParseReport(absl::string_view text) {
  HLOFUZZ_ASSIGN_OR_RETURN(Json report, ParseJson(text));
  if (!report.contains("benchmarks") || !report["benchmarks"].is_array())
    return Invalid("it has no list of \"benchmarks\"");
  return report;
}

}  // namespace

absl::StatusOr<Measurements> ReadMeasurements(absl::string_view json,
                                              const std::string& path,
                                              Clock clock) {
  const absl::StatusOr<Json> report = ParseReport(json);
  HLOFUZZ_RETURN_IF_ERROR(
      At(path + ": not Google Benchmark's JSON", report.status()));
  Measurements all;
  std::string place = path + ": context";
  try {
    all.machine =
        report->value("context", Json::object()).value("host_name", "");
    int number = 0;
    for (const Json& run : report->at("benchmarks")) {
      place = absl::StrCat(path, ": benchmark ", ++number);
      HLOFUZZ_RETURN_IF_ERROR(At(place, AddRun(run, clock, all)));
    }
  } catch (const Json::exception& error) {
    return At(place, CauseOf(error));
  }
  return all;
}

std::string WriteReport(absl::Span<const Repetition> repetitions,
                        const std::string& subject) {
  char host[HOST_NAME_MAX + 1] = {};
  gethostname(host, HOST_NAME_MAX);
  Json runs = Json::array();
  std::map<std::string, int> counts;
  for (const Repetition& each : repetitions) {
    Json run = {{"name", each.name},
                {"run_name", each.name},
                {"run_type", "iteration"},
                {"repetition_index", counts[each.name]++},
                {"iterations", 1},
                {"cpu_time", each.processor_seconds * 1e6},
                {"real_time", each.wall_seconds * 1e6},
                {"time_unit", "us"}};
    if (each.bytes) run["max_bytes_used"] = *each.bytes;
    if (!each.error.empty())
      run.update({{"error_occurred", true}, {"error_message", each.error}});
    runs.push_back(std::move(run));
  }
  return PrintJson({{"context", {{"host_name", host}, {"subject", subject}}},
                    {"benchmarks", runs}},
                   2);
}

absl::StatusOr<std::string> JoinReports(
    const std::vector<std::string>& reports) {
  Json joined = {{"context", Json::object()}, {"benchmarks", Json::array()}};
  std::map<std::string, std::vector<Json>> runs_by_name;
  for (const std::string& text : reports) {
    HLOFUZZ_ASSIGN_OR_RETURN(Json report, ParseReport(text));
    joined["context"] = std::move(report["context"]);
    for (Json& run : report["benchmarks"]) {
      std::vector<Json>& runs = runs_by_name[run["name"].dump()];
      run["repetition_index"] = runs.size();
      runs.push_back(std::move(run));
    }
  }
  for (auto& [name, runs] : runs_by_name) {
    for (Json& run : runs) {
      run["repetitions"] = runs.size();
      joined["benchmarks"].push_back(std::move(run));
    }
  }
  return PrintJson(joined, 2);
}

}  // namespace hlofuzz::timing
