#include "report/markdown.h"

#include "absl/strings/str_format.h"
#include "base/text.h"
#include "report/markup.h"
#include "report/summary.h"
#include "report/verdicts.h"

namespace hlofuzz {
namespace {

// GitHub refuses a comment of over 65,536 characters.
constexpr size_t kMostFindingBytes = 36'000;
constexpr size_t kMostListBytes = 6'000;

std::string JoinWithin(const std::vector<std::string>& items,
                       size_t most_bytes) {
  std::string out;
  size_t shown = 0;
  while (shown < items.size() && out.size() + items[shown].size() <= most_bytes)
    out += items[shown++];
  if (shown < items.size())
    absl::StrAppend(&out, "\n... and ", items.size() - shown,
                    " more, which `hlofuzz report` shows.\n");
  return out;
}

std::string MarkdownList(absl::string_view label,
                         std::vector<std::string> lines) {
  if (lines.empty()) return "";
  for (std::string& line : lines)
    line = absl::StrCat("- ", label, AsCodeSpan(line), "\n");
  return "\n" + JoinWithin(lines, kMostListBytes);
}

}  // namespace

std::string WriteMarkdown(const std::string& program, const Results& results) {
  const std::vector<std::string> problems = ProblemsOf(results);
  const bool passed = problems.empty() && results.new_findings() == 0;
  std::string out = absl::StrFormat(
      "## hlofuzz %s: %s\n\nRan %s.\n", passed ? "passed" : "failed",
      CountOfFindings(results), ExtentOf(results));
  std::vector<std::string> subjects;
  subjects.reserve(results.subjects.size());
  for (const auto& [name, description] : results.subjects)
    subjects.push_back(absl::StrCat(name, ": ", description));
  absl::StrAppend(&out, MarkdownList("Tested ", subjects),
                  MarkdownList("**Problem:** ", problems),
                  MarkdownList("Warning: ", results.warnings),
                  MarkdownList("", JudgedOf(results.counters)),
                  MarkdownList("Skipped ", SkipsOf(results)));

  std::vector<std::string> verdicts;
  for (const ProgramVerdict& verdict : results.programs)
    verdicts.push_back("\n" + AsCodeBlock(DescribeVerdict(verdict, results)));
  out += JoinWithin(verdicts, kMostListBytes);

  std::vector<std::string> fresh;
  std::vector<std::string> listed;
  for (const KnownDefect& defect : results.fixed)
    listed.push_back(absl::StrCat(results.overlaid.empty()
                                      ? "- **Fixed in this release:** "
                                      : "- **Fixed by the overlay:** ",
                                  AsCodeSpan(defect.id), "\n"));
  for (const Finding& finding : results.findings) {
    const Reproducer& found = finding.reproducer;
    if (finding.is_new) {
      fresh.push_back(absl::StrFormat(
          "\n### New: %s\n\n%s on %s, %s, in %s.\n\n%s", AsCodeSpan(finding.id),
          AsCodeSpan(found.property), AsCodeSpan(found.subject),
          SizeOf(found.test_case), Counted(finding.cases, "case"),
          AsCodeBlock(DescribeFinding(program, finding))));
    } else {
      listed.push_back(absl::StrCat("- ", AsCodeSpan(finding.id), " in ",
                                    Counted(finding.cases, "case"), "\n"));
    }
  }
  out += JoinWithin(fresh, kMostFindingBytes);
  if (!listed.empty())
    absl::StrAppend(&out, "\n<details><summary>Known defects</summary>\n\n",
                    JoinWithin(listed, kMostListBytes), "\n</details>\n");
  return out;
}

}  // namespace hlofuzz
