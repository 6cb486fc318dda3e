#include "report/junit.h"

#include <map>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "properties/programs/elements.h"
#include "report/markup.h"
#include "report/summary.h"

namespace hlofuzz {
namespace {

struct JunitSuite {
  // `outcome` is the element that says how it ended, if it didn't pass.
  void Add(const std::string& group, const std::string& name,
           const std::string& outcome, const std::string& body) {
    ++counts["testcase"];
    ++counts[outcome];
    absl::StrAppendFormat(&tests,
                          "    <testcase classname=\"%s\" name=\"%s\" "
                          "time=\"0\">\n      %s\n    </testcase>\n",
                          AsMarkup(group), AsMarkup(OneLine(name)), body);
  }

  std::string tests;
  std::map<std::string, int> counts;
};

std::string JunitOutcome(const char* element, const std::string& message,
                         const std::string& details) {
  return absl::StrFormat("<%s message=\"%s\">%s</%s>", element,
                         AsMarkup(OneLine(message, 1000)), AsMarkup(details),
                         element);
}

std::string JunitCounts(std::map<std::string, int>& counts) {
  return absl::StrFormat(R"(tests="%d" failures="%d" errors="%d")",
                         counts["testcase"], counts["failure"],
                         counts["error"]);
}

}  // namespace

std::string WriteJunit(const std::string& program, const Results& results) {
  std::map<std::string, JunitSuite> suites;
  auto passing = results.cases_by_property_and_subject;
  for (const FuzzedTarget& target : results.fuzzed)
    passing.try_emplace({target.property, target.subject}, target.executions);
  for (const Finding* finding : NewOnesFirst(results)) {
    const Reproducer& found = finding->reproducer;
    if (finding->is_new) passing.erase({found.property, found.subject});
    const char* outcome = finding->is_new ? "failure" : "skipped";
    const std::string message =
        finding->is_new ? absl::StrCat("expected ", found.failure.expected,
                                       "; actual: ", found.failure.actual)
                        : "a known defect: " + finding->summary;
    suites[found.subject].Add(
        found.subject + "." + found.property, finding->id, outcome,
        JunitOutcome(outcome, message, DescribeFinding(program, *finding)));
  }
  for (const auto& [cause, cases] : results.skipped) {
    const std::string message =
        absl::StrCat(cause.is_partial ? "part of " : "", Counted(cases, "case"),
                     ": ", cause.reason);
    suites[cause.subject].Add(absl::StrCat(cause.subject, ".", cause.property),
                              cause.reason, "skipped",
                              JunitOutcome("skipped", message, message));
    const auto ran = passing.find({cause.property, cause.subject});
    if (ran == passing.end()) continue;
    ran->second -= cases;
    if (ran->second <= 0) passing.erase(ran);
  }
  for (const auto& [names, cases] : passing) {
    const auto& [property, subject] = names;
    suites[subject].Add(
        absl::StrCat(subject, ".", property), property, "",
        absl::StrCat("<system-out>", Counted(cases, "case"), "</system-out>"));
  }
  if (const auto judged = JudgedOf(results.counters); !judged.empty()) {
    const std::string text = absl::StrJoin(judged, "\n");
    const bool has_any = ElementCounts(results.counters).judged > 0;
    suites["hlofuzz"].Add(
        "hlofuzz", "elements", has_any ? "" : "skipped",
        has_any ? absl::StrCat("<system-out>", AsMarkup(text), "</system-out>")
                : JunitOutcome("skipped", text, text));
  }
  for (const std::string& problem : ProblemsOf(results))
    suites["hlofuzz"].Add("hlofuzz", problem, "error",
                          JunitOutcome("error", problem, problem));
  for (const std::string& warning : results.warnings)
    suites["hlofuzz"].Add("hlofuzz", warning, "skipped",
                          JunitOutcome("skipped", warning, warning));

  std::string body;
  std::map<std::string, int> totals;
  for (auto& [name, suite] : suites) {
    absl::StrAppendFormat(&body,
                          "  <testsuite name=\"%s\" %s skipped=\"%d\" "
                          "time=\"%.3f\">\n%s  </testsuite>\n",
                          AsMarkup(name), JunitCounts(suite.counts),
                          suite.counts["skipped"],
                          results.seconds() / suites.size(), suite.tests);
    for (const auto& [outcome, count] : suite.counts) totals[outcome] += count;
  }
  return absl::StrFormat(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites "
      "name=\"hlofuzz\" %s time=\"%.3f\">\n%s</testsuites>\n",
      JunitCounts(totals), results.seconds(), body);
}

}  // namespace hlofuzz
