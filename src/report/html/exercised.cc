#include "report/html/exercised.h"

#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "report/json.h"
#include "report/markup.h"
#include "report/summary.h"

namespace hlofuzz {
namespace {

// The cells are markup already.
using TableRow = std::vector<std::string>;

std::string HtmlTable(const TableRow& heads, const std::vector<TableRow>& rows,
                      const char* kind = "numbers") {
  if (rows.empty()) return "";
  std::string out =
      absl::StrCat("<table class=\"", kind, "\"><tr><th>",
                   absl::StrJoin(heads, "</th><th>"), "</th></tr>\n");
  for (const TableRow& row : rows)
    absl::StrAppend(&out, "<tr><td>", absl::StrJoin(row, "</td><td>"),
                    "</td></tr>\n");
  return out + "</table>\n";
}

std::string ShareBar(int64_t part, int64_t whole) {
  if (whole <= 0) return "-";
  const double percent = 100.0 * part / whole;
  return absl::StrFormat(
      R"(<span title="%s of %s">%s <span class="bar"><span style="width:%.1f%%"></span></span></span>)",
      WithCommas(part), WithCommas(whole),
      part > 0 && percent < 0.1 ? "&lt;0.1%"
                                : absl::StrFormat("%.1f%%", percent),
      percent);
}

std::string CasesTable(const Results& results) {
  TableRow heads = {"Cases"};
  std::map<std::string, TableRow> by_property;
  for (const auto& [subject, description] : results.subjects) {
    for (const auto& [names, cases] : results.cases_by_property_and_subject) {
      TableRow& row =
          by_property.try_emplace(names.first, results.subjects.size() + 1, "-")
              .first->second;
      row[0] = AsMarkup(names.first);
      if (names.second == subject) row[heads.size()] = WithCommas(cases);
    }
    heads.push_back(AsMarkup(subject));
  }
  std::vector<TableRow> rows;
  rows.reserve(by_property.size());
  for (auto& [property, row] : by_property) rows.push_back(std::move(row));
  return HtmlTable(heads, rows);
}

std::string HtmlCounterTables(const Results& results) {
  const auto head = [](std::string name) {
    name[0] = absl::ascii_toupper(name[0]);
    return AsMarkup(name);
  };
  std::string out;
  for (const CounterTable& table : AllCounterTables()) {
    TableRow heads = {head(table.name)};
    for (const char* column : table.columns) heads.push_back(head(column));
    std::vector<TableRow> rows;
    for (const auto& [name, counts] : RowsOf(table, results.counters)) {
      TableRow& row = rows.emplace_back(TableRow{AsMarkup(name)});
      for (int64_t count : counts) row.push_back(WithCommas(count));
    }
    out += HtmlTable(heads, rows);
  }
  return out;
}

std::string FeatureTables(const Results& results) {
  int64_t generated = results.cases;
  for (const FuzzedTarget& target : results.fuzzed)
    generated -= target.executions;
  if (std::ranges::max(results.cases_by_feature) == 0) return "";
  std::map<std::string, std::vector<TableRow>> by_group;
  for (Feature feature : AllFeatures()) {
    const int i = static_cast<int>(feature);
    const FeatureInfo& info = InfoOf(feature);
    by_group[info.group].push_back(
        {AsMarkup(info.name),
         ShareBar(results.cases_by_feature[i], generated)});
  }
  std::string out =
      "<h3>The share of generated cases with each feature</h3><div "
      "class=\"tables\">";
  for (const auto& [group, rows] : by_group)
    out += HtmlTable({AsMarkup(group), ""}, rows);
  return out + "</div>\n";
}

}  // namespace

std::string ExercisedTables(const Results& results) {
  std::vector<TableRow> targets;
  targets.reserve(results.fuzzed.size());
  for (const FuzzedTarget& target : results.fuzzed)
    targets.push_back({AsMarkup(target.subject + "-" + target.property),
                       WithCommas(target.executions),
                       WithCommas(target.edges)});
  std::vector<TableRow> inputs;
  inputs.reserve(results.inputs.size());
  for (const InputResult& input : results.inputs)
    inputs.push_back({AsMarkup(input.path), NameOf(input.status),
                      WithCommas(input.instructions), AsMarkup(input.note)});
  const std::string counts =
      absl::StrCat(CasesTable(results), HtmlCounterTables(results),
                   HtmlTable({"Fuzz target", "Inputs", "Edges"}, targets));
  return absl::StrCat(
      counts.empty() ? "" : "<div class=\"tables\">" + counts + "</div>\n",
      HtmlTable({"File", "Status", "Instructions", "Note"}, inputs, "texts"),
      FeatureTables(results));
}

std::string CoverageTable(const std::vector<FileCoverage>& files) {
  std::vector<TableRow> rows;
  rows.reserve(files.size());
  for (const FileCoverage& file : files) {
    rows.push_back({AsMarkup(file.name), ShareBar(file.lines_run, file.lines),
                    ShareBar(file.branches_taken, file.branches),
                    absl::StrJoin(file.missed_lines, ", ")});
  }
  return HtmlTable(
      {"File", "Lines", "Branches", "Lines with a branch not taken"}, rows,
      "coverage");
}

}  // namespace hlofuzz
