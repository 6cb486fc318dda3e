#include "report/summary.h"

#include <cmath>
#include <map>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "properties/deaths.h"
#include "properties/programs/elements.h"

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

std::string Percentage(double share) {
  // The small term keeps 0.29 from becoming 28.9%.
  return absl::StrFormat("%g%%", std::min(std::floor(1000 * share + 1e-9),
                                          share < 1 ? 999.0 : 1000.0) /
                                     10);
}

std::string Wrapped(absl::string_view text, absl::string_view label) {
  constexpr size_t kColumns = 100;
  std::string out(label);
  size_t column = label.size();
  for (absl::string_view word :
       absl::StrSplit(OneLine(text, 1000), ' ', absl::SkipEmpty())) {
    if (column > label.size()) {
      const bool fits = column + 1 + word.size() <= kColumns;
      out += fits ? " " : "\n" + std::string(label.size(), ' ');
      column = fits ? column + 1 : label.size();
    }
    absl::StrAppend(&out, word);
    column += word.size();
  }
  return out + "\n";
}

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

std::vector<std::string> SkipsOf(const Results& results) {
  constexpr size_t kMostNamed = 3;
  // With no property, but the list of them.
  std::map<SkipCause, std::pair<int64_t, std::vector<std::string>>> by_reason;
  for (const auto& [cause, cases] : results.skipped) {
    auto& [total, properties] =
        by_reason[{"", cause.subject, cause.reason, cause.is_partial}];
    total += cases;
    properties.push_back(cause.property);
  }
  std::multimap<int64_t, std::string, std::greater<>> by_count;
  for (const auto& [cause, found] : by_reason) {
    const auto& [total, properties] = found;
    by_count.emplace(
        total, absl::StrCat(cause.is_partial ? "part of " : "",
                            Counted(total, "case"), " of ",
                            properties.size() > kMostNamed
                                ? absl::StrCat(properties.size(), " properties")
                                : absl::StrJoin(properties, ", "),
                            " on ", cause.subject, ": ", cause.reason));
  }
  std::vector<std::string> lines;
  for (auto& [total, line] : by_count) lines.push_back(std::move(line));
  return lines;
}

std::vector<std::string> JudgedOf(const Counters& counters) {
  const ElementCounts counts(counters);
  if (counts.all == 0) return {};
  std::vector<std::string> lines = {
      absl::StrFormat("Judged %s of %s.",
                      Percentage(static_cast<double>(counts.judged) /
                                 static_cast<double>(counts.all)),
                      Counted(counts.all, "element"))};
  for (const auto& [count, reason] : counts.reasons)
    lines.push_back(
        absl::StrCat(Counted(count, "element"), " not judged: ", reason));
  return lines;
}

std::vector<CounterTable> AllCounterTables() {
  std::vector<CounterTable> tables;
  for (const Component* component : AllComponents())
    tables.insert(tables.end(), component->tables.begin(),
                  component->tables.end());
  return tables;
}

std::map<std::string, std::vector<int64_t>> RowsOf(const CounterTable& table,
                                                   const Counters& counters) {
  std::map<std::string, std::vector<int64_t>> rows;
  for (const auto& [key, count] : counters) {
    if (key[0] != table.name || rows.contains(key[1])) continue;
    for (const char* column : table.columns)
      rows[key[1]].push_back(CountOf(counters, {table.name, key[1], column}));
  }
  return rows;
}

namespace {

// They have other seeds or properties.
bool HasShardsOfSeveralRuns(const Results& results) {
  std::map<std::pair<bool, int>, std::string> selections;
  return std::ranges::any_of(results.merged, [&](const MergedRun& run) {
    return selections
               .try_emplace({run.is_fuzzing, run.shard.count}, run.selection)
               .first->second != run.selection;
  });
}

}  // namespace

std::vector<std::string> MissingShards(const Results& results) {
  // A machine may have finished its run, and died while fuzzing.
  std::map<std::tuple<bool, int, std::string>, std::set<int>> numbers_by_run;
  for (const MergedRun& run : results.merged) {
    numbers_by_run[{run.is_fuzzing, run.shard.count, run.selection}].insert(
        run.shard.number);
  }
  std::vector<std::string> missing;
  for (const auto& [run, numbers] : numbers_by_run) {
    const auto& [is_fuzzing, count, selection] = run;
    const std::string flags = !HasShardsOfSeveralRuns(results) ? ""
                              : selection.empty()
                                  ? " with no --seed or --property"
                                  : " with " + selection;
    for (int number = 1; number <= count; ++number) {
      if (!numbers.contains(number))
        missing.push_back(absl::StrCat(Shard{number, count}.text(),
                                       is_fuzzing ? " of fuzz" : "", flags));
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
    problems.push_back(absl::StrCat(
        HasShardsOfSeveralRuns(results)
            ? "the shards are from different runs, so "
            : "",
        "there are no results of shard ", absl::StrJoin(missing, ", ")));
  if (results.was_interrupted) problems.emplace_back("the run was interrupted");
  if (results.JudgedCases() == 0) problems.emplace_back(kNothingChecked);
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

std::string WhatWentWrong(const Finding& finding) {
  const Failure& failure = finding.reproducer.failure;
  const char* verb = failure.rule == kCrash.id  ? " crashed"
                     : failure.rule == kHang.id ? " ran past the time limit"
                     : failure.rule == kOutOfMemory.id
                         ? " ran past the memory limit"
                         : nullptr;
  if (verb == nullptr)
    return absl::StrCat(finding.reproducer.subject, " broke the rule that ",
                        failure.statement);
  return absl::StrCat(finding.reproducer.subject, verb,
                      failure.stage.empty() ? "" : " in ", failure.stage);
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
      Row("defect", finding.summary),
      IsDeath(failure) && failure.rule != kLeak.id
          ? Row("problem", WhatWentWrong(finding))
          : Row("rule", failure.statement) + Row("expected", failure.expected),
      Row("actual", failure.actual), Row("input", finding.source),
      Row("note", finding.note), Row("release", finding.on_release), "\n",
      ExcerptOf(finding.reproducer.test_case), "\n");
  if (!finding.path.empty())
    absl::StrAppend(&out, "  replay    ", ReplayCommand(program, finding),
                    "\n");
  return out;
}

}  // namespace hlofuzz
