#include "report/summary.h"

#include <map>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/text.h"

namespace hlofuzz {
namespace {

constexpr size_t kMostCaseLines = 40;

std::string Row(absl::string_view label, absl::string_view text) {
  return text.empty()
             ? ""
             : absl::StrFormat("  %-9s %s\n", label, OneLine(text, 600));
}

std::string Indented(const std::string& text) {
  const std::vector<absl::string_view> lines =
      absl::StrSplit(text, '\n', absl::SkipEmpty());
  std::string out;
  for (absl::string_view line :
       absl::MakeSpan(lines).subspan(0, kMostCaseLines)) {
    absl::StrAppend(&out, absl::StartsWith(line, " ") ? "      " : "    ",
                    OneLine(line, 240), "\n");
  }
  if (lines.size() > kMostCaseLines) {
    absl::StrAppend(&out, "    ... and ",
                    Counted(lines.size() - kMostCaseLines, "more line"), "\n");
  }
  return out;
}

}  // namespace

std::string CountOfFindings(const Results& results) {
  const int64_t fresh = results.new_findings();
  return absl::StrCat(Counted(fresh, "new finding"), ", ",
                      results.findings.size() - fresh, " known");
}

std::string ExtentOf(const Results& results) {
  std::set<uint64_t> seeds = {results.seed};
  for (const MergedRun& run : results.merged) seeds.insert(run.seed);
  std::string text =
      absl::StrFormat("%s in %.1f s with seed%s %s",
                      Counted(results.cases, "case"), results.seconds(),
                      seeds.size() > 1 ? "s" : "", absl::StrJoin(seeds, ", "));
  if (results.merged.size() > 1)
    absl::StrAppend(&text, ", over ", results.merged.size(), " runs");
  if (results.shard.count > 1)
    absl::StrAppend(&text, ", as shard ", results.shard.text());
  return text;
}

std::vector<std::string> MissingShards(const Results& results) {
  // A machine may have finished its run, and died while fuzzing.
  std::map<std::pair<bool, int>, std::set<int>> numbers_by_kind;
  for (const MergedRun& run : results.merged)
    numbers_by_kind[{run.is_fuzzing, run.shard.count}].insert(run.shard.number);
  std::vector<std::string> missing;
  for (const auto& [kind, numbers] : numbers_by_kind) {
    const auto [is_fuzzing, count] = kind;
    for (int number = 1; number <= count; ++number) {
      if (!numbers.contains(number))
        missing.push_back(Shard{number, count}.text() +
                          (is_fuzzing ? " of fuzz" : ""));
    }
  }
  return missing;
}

std::vector<std::string> ProblemsOf(const Results& results) {
  std::vector<std::string> problems = results.errors;
  for (const std::string& id : results.stale_known)
    problems.push_back(id + " no longer fails as listed");
  for (const InputResult& input : results.inputs) {
    if (input.status == InputResult::Status::kRejected)
      problems.push_back(input.note);
  }
  if (const auto missing = MissingShards(results); !missing.empty())
    problems.push_back("there are no results of shard " +
                       absl::StrJoin(missing, ", "));
  if (results.was_interrupted) problems.emplace_back("the run was interrupted");
  if (results.cases == 0) problems.emplace_back(kNothingChecked);
  return problems;
}

std::vector<const Finding*> NewOnesFirst(const Results& results) {
  std::vector<const Finding*> ordered;
  for (const bool is_new : {true, false}) {
    for (const Finding& finding : results.findings) {
      if (finding.is_new == is_new) ordered.push_back(&finding);
    }
  }
  return ordered;
}

std::string SizeOf(const Case& test_case) {
  const int64_t instructions = test_case.InstructionCount();
  return instructions == 0 && test_case.document
             ? Counted(test_case.document->bytes.size(), "byte")
             : Counted(instructions, "instruction");
}

std::string ExcerptOf(const Case& test_case) {
  return test_case.empty() ? "" : Indented(WriteCase(test_case));
}

std::string ReplayCommand(const std::string& program, const Finding& finding) {
  if (finding.path.empty()) return "";
  std::string command = ShellQuote(program) + " replay ";
  for (const std::string& word : finding.replay_flags)
    command += ShellQuote(word) + " ";
  // Without that, a listed defect would replay as known and succeed.
  const bool unlisted = finding.is_new && !finding.summary.empty();
  return absl::StrCat(command, unlisted ? "--no-known " : "",
                      absl::StartsWith(finding.path, "-") ? "./" : "",
                      ShellQuote(finding.path));
}

std::string DescribeFinding(const std::string& program,
                            const Finding& finding) {
  const Failure& failure = finding.reproducer.failure;
  std::string out = absl::StrCat(
      Row("defect", finding.summary), Row("rule", failure.statement),
      Row("expected", failure.expected), Row("actual", failure.actual),
      Row("input", finding.source), Row("note", finding.note),
      Row("release", finding.on_release), "\n",
      ExcerptOf(finding.reproducer.test_case), "\n");
  if (!finding.path.empty())
    absl::StrAppend(&out, "  replay    ", ReplayCommand(program, finding),
                    "\n");
  return out;
}

}  // namespace hlofuzz
