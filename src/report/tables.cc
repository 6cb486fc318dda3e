#include "report/tables.h"

#include "absl/strings/str_format.h"
#include "base/text.h"
#include "report/summary.h"

namespace hlofuzz {

namespace {

constexpr size_t kTableWidth = 80;

std::string PropertyTable(const Results& results) {
  std::string out = absl::StrFormat("  %-38s", "cases");
  for (const auto& [name, description] : results.subjects) {
    absl::StrAppendFormat(&out, "%14s", name);
  }
  const auto& counts = results.cases_by_property_and_subject;
  for (const Property* property : AllProperties()) {
    std::string row;
    bool ran = false;
    for (const auto& [subject, description] : results.subjects) {
      const auto count = counts.find({property->name, subject});
      ran |= count != counts.end();
      absl::StrAppendFormat(
          &row, "%14s",
          count == counts.end() ? "-" : WithCommas(count->second));
    }
    if (ran) absl::StrAppendFormat(&out, "\n  %-38s%s", property->name, row);
  }
  return out + "\n";
}

std::string CounterTables(const Results& results) {
  std::string out;
  for (const CounterTable& table : AllCounterTables()) {
    const auto rows = RowsOf(table, results.counters);
    if (rows.empty()) continue;
    absl::StrAppendFormat(&out, "\n  %-36s", table.name);
    for (const char* column : table.columns)
      absl::StrAppendFormat(&out, "%10s", column);
    for (const auto& [row, counts] : rows) {
      absl::StrAppendFormat(&out, "\n  %-36s", row);
      for (int64_t count : counts)
        absl::StrAppendFormat(&out, "%10s", WithCommas(count));
    }
    out += "\n";
  }
  return out;
}

// The share of the cases that had each feature, by group.
std::string FeatureList(const Results& results) {
  std::string out;
  absl::string_view group;
  for (Feature feature : AllFeatures()) {
    const int i = static_cast<int>(feature);
    if (results.cases_by_feature[i] == 0) continue;
    const FeatureInfo& info = InfoOf(feature);
    const double percent = 100.0 * results.cases_by_feature[i] / results.cases;
    const std::string item =
        percent < 1 ? absl::StrFormat("%s <1%%", info.name)
                    : absl::StrFormat("%s %.0f%%", info.name, percent);
    if (std::exchange(group, info.group) != info.group) {
      absl::StrAppendFormat(&out, "\n  %-15s %s", info.group, item);
    } else if (out.size() - out.rfind('\n') + item.size() + 2 > kTableWidth) {
      absl::StrAppendFormat(&out, ",\n  %-15s %s", "", item);
    } else {
      absl::StrAppend(&out, ", ", item);
    }
  }
  return out + "\n";
}

}  // namespace

std::string TablesOfCases(const Results& results) {
  return absl::StrFormat(
      "\nRan %s: %s in all, up to %s in a module.\n\n%s%s", ExtentOf(results),
      Counted(results.instructions, "instruction"),
      WithCommas(results.largest_module),
      PropertyTable(results) + CounterTables(results), FeatureList(results));
}

std::string TableOfFuzzed(const Results& results) {
  static constexpr char kRow[] = "  %-32s %12s %9s %8s %9s\n";
  std::string out = absl::StrFormat("\nRan %s in %.1f s with seed %d.\n\n",
                                    Counted(results.cases, "input"),
                                    results.seconds(), results.seed);
  absl::StrAppendFormat(&out, kRow, "target", "inputs", "a second", "edges",
                        "on known");
  for (const FuzzedTarget& target : results.fuzzed) {
    const double seconds = std::max(target.seconds, 1e-3);
    absl::StrAppendFormat(
        &out, kRow, target.subject + "-" + target.property,
        WithCommas(target.executions), WithCommas(target.executions / seconds),
        WithCommas(target.edges),
        absl::StrFormat("%.1f%%", 100 * target.seconds_on_known / seconds));
  }
  return out;
}

}  // namespace hlofuzz
