#include "report/scores.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "report/json.h"

namespace hlofuzz {
namespace {

using Json = nlohmann::ordered_json;
using enum Trial::Verdict;

std::string Dumped(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string ScoreRow(absl::string_view name,
                     const std::vector<const Trial*>& trials) {
  std::map<Trial::Verdict, int> counts;
  std::vector<double> seconds;
  for (const Trial* trial : trials) {
    ++counts[trial->verdict];
    if (trial->verdict == kCaught) seconds.push_back(trial->seconds);
  }
  std::ranges::sort(seconds);
  std::string row = absl::StrFormat(
      "  %-38s %6d %6d %10d %8d", name, trials.size() - counts[kUnbuildable],
      counts[kCaught], counts[kEquivalent], counts[kSurvived]);
  if (!seconds.empty()) {
    absl::StrAppendFormat(&row, " %6.2f s %6.2f s", seconds[seconds.size() / 2],
                          seconds.back());
  }
  return row + "\n";
}

std::string Share(int part, int whole) {
  return absl::StrFormat("%d/%d %5.1f%%", part, whole,
                         whole == 0 ? 100 : 100.0 * part / whole);
}

constexpr char kCoverageRow[] = "  %-38s %16s %16s %8s %11s\n";

std::string CoverageRow(const FileCoverage& file) {
  return absl::StrFormat(kCoverageRow, file.name,
                         Share(file.lines_run, file.lines),
                         Share(file.branches_taken, file.branches),
                         absl::StrCat(file.logging_branches),
                         absl::StrCat(file.unreachable_branches));
}

}  // namespace

std::string DescribeFault(const Fault& fault) {
  return absl::StrFormat("%s  %s:%d: %s\n", fault.id, fault.faulty.name,
                         fault.line, OneLine(fault.code));
}

std::string DescribeTrial(const Trial& trial) {
  std::string out = absl::StrFormat("%-11s ", NameOf(trial.verdict));
  if (trial.verdict == kCaught) {
    absl::StrAppendFormat(
        &out, "%s by %s (%s) after %s, in %.2f s%s\n", trial.fault.id,
        trial.property, trial.rule, Counted(trial.cases, "case"), trial.seconds,
        trial.looks_like.empty() ? "" : "; looks like " + trial.looks_like);
  } else {
    out += DescribeFault(trial.fault);
  }
  if (!trial.note.empty())
    absl::StrAppendFormat(&out, "%11s %s\n", "", OneLine(trial.note, 1000));
  return out;
}

std::string DescribeScore(const std::vector<Trial>& trials) {
  std::map<std::string, std::vector<const Trial*>> by_file, by_subject;
  std::vector<const Trial*> all;
  int look_alikes = 0;
  for (const Trial& trial : trials) {
    by_file[trial.fault.faulty.name].push_back(&trial);
    by_subject[trial.fault.faulty.subject()].push_back(&trial);
    all.push_back(&trial);
    look_alikes += !trial.looks_like.empty();
  }
  std::string out =
      absl::StrFormat("\n  %-38s %6s %6s %10s %8s %8s %8s\n", "", "seeded",
                      "caught", "equivalent", "survived", "median", "slowest");
  for (const auto& [name, some] : by_file) out += ScoreRow(name, some);
  for (const auto& [name, some] : by_subject)
    out += ScoreRow("all of " + name, some);
  if (by_subject.size() > 1) out += ScoreRow("all", all);
  return absl::StrCat(out, "\n", look_alikes,
                      " of the caught had the symptom of a known defect. ",
                      std::ranges::count(trials, kUnbuildable, &Trial::verdict),
                      " more didn't compile.\n");
}

std::string WriteTrialsJson(const std::vector<Trial>& trials, uint64_t seed) {
  Json json = {
      {"version", kJsonVersion}, {"seed", seed}, {"faults", Json::array()}};
  for (const Trial& trial : trials) {
    json["faults"].push_back({{"id", trial.fault.id},
                              {"file", trial.fault.faulty.name},
                              {"line", trial.fault.line},
                              {"kind", trial.fault.kind},
                              {"status", NameOf(trial.verdict)},
                              {"property", trial.property},
                              {"rule", trial.rule},
                              {"looks_like", trial.looks_like},
                              {"cases", trial.cases},
                              {"seconds", trial.seconds},
                              {"note", trial.note}});
  }
  return Dumped(json);
}

std::string DescribeCoverage(const std::vector<FileCoverage>& files) {
  std::string out =
      absl::StrFormat("\n  %-72s %20s\n", "", "branches left out") +
      absl::StrFormat(kCoverageRow, "", "lines", "branches", "logging",
                      "unreachable");
  std::map<std::string, FileCoverage> totals;
  std::string missed;
  for (const FileCoverage& file : files) {
    out += CoverageRow(file);
    const std::string name = "all of " + SourceFile{file.name}.subject();
    FileCoverage& total =
        totals.try_emplace(name, FileCoverage{name}).first->second;
    for (int FileCoverage::* count :
         {&FileCoverage::lines, &FileCoverage::lines_run,
          &FileCoverage::branches, &FileCoverage::branches_taken,
          &FileCoverage::logging_branches,
          &FileCoverage::unreachable_branches}) {
      total.*count += file.*count;
    }
    if (file.missed_lines.empty()) continue;
    absl::StrAppend(&missed, "  ", file.name, ": ",
                    absl::StrJoin(file.missed_lines, ", "), "\n");
  }
  for (const auto& [name, total] : totals) out += CoverageRow(total);
  return missed.empty()
             ? out
             : absl::StrCat(out, "\nLines with a branch that was not taken:\n",
                            missed);
}

}  // namespace hlofuzz
