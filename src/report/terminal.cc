#include "report/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "report/json.h"
#include "report/summary.h"
#include "report/tables.h"
#include "report/verdicts.h"
#include "triage/own_readers.h"

namespace hlofuzz {
namespace {

constexpr size_t kWidth = 80;

// The others are only counted.
constexpr int kMostRightProgramsShown = 2;

std::string DescribeFindingBriefly(const std::string& program,
                                   const Finding& finding) {
  std::string out =
      absl::StrFormat("%-5s %s (%s)\n", finding.is_new ? "NEW" : "known",
                      finding.id, Counted(finding.cases, "case"));
  out += Wrapped(
      finding.summary.empty() ? WhatWentWrong(finding) : finding.summary,
      "      ");
  if (!finding.on_release.empty()) out += Wrapped(finding.on_release, "      ");
  if (!finding.path.empty())
    absl::StrAppend(&out, "      ", ReplayCommand(program, finding), "\n");
  return out;
}

// The first line, and with it the commonest reason.
std::string WhatWasLeftOut(const Results& results) {
  constexpr size_t kMostBytes = 92;
  std::string out;
  if (const std::vector<std::string> judged = JudgedOf(results.counters);
      !judged.empty())
    out = Wrapped(
        judged[0] +
        (judged.size() > 1
             ? " The others have no single right value, or no tight bounds."
             : ""));
  if (const std::vector<std::string> skips = SkipsOf(results); !skips.empty()) {
    // With nothing else to show, the reason is the result.
    out += Wrapped(
        OneLine(skips[0],
                results.JudgedCases() == 0 ? 1000 : 2 * kMostBytes - 20),
        "skipped ");
    if (skips.size() > 1)
      absl::StrAppend(&out, "        More cases were skipped for ",
                      Counted(std::ssize(skips) - 1, "other reason"), ".\n");
  }
  return out;
}

std::string AllThatWasLeftOut(const Results& results) {
  std::string out;
  const char* indent = "";
  for (const std::string& line : JudgedOf(results.counters))
    absl::StrAppend(&out, std::exchange(indent, "      "), OneLine(line), "\n");
  for (const std::string& skip : SkipsOf(results))
    absl::StrAppend(&out, "skipped ", OneLine(skip, 1000), "\n");
  return out;
}

std::string Totals(const Results& results) {
  std::string out = absl::StrCat(Interrupted() ? "Interrupted. " : "",
                                 CountOfFindings(results));
  if (!results.overlaid.empty())
    absl::StrAppend(&out, ", ", results.fixed.size(), " fixed by the overlay");
  else if (!results.fixed.empty())
    absl::StrAppend(&out, ", ", results.fixed.size(), " fixed in this release");
  if (!results.stale_known.empty()) {
    absl::StrAppend(&out, ", ", results.stale_known.size(),
                    " no longer failing as listed");
  }
  if (const int64_t skipped = results.cases - results.JudgedCases();
      skipped > 0)
    absl::StrAppend(&out, "; ", Counted(skipped, "case"), " skipped");
  for (const auto status :
       {InputResult::Status::kChecked, InputResult::Status::kSkipped,
        InputResult::Status::kRejected}) {
    if (const auto count =
            std::ranges::count(results.inputs, status, &InputResult::status)) {
      absl::StrAppend(&out, "; ", Counted(count, "file"), " ", NameOf(status));
    }
  }
  return out + ".\n";
}

}  // namespace

Terminal::Terminal(std::string program)
    : program_(std::move(program)),
      redraws_(isatty(STDERR_FILENO)),
      last_progress_(absl::Now()) {}

void Terminal::ClearProgress() {
  if (std::exchange(progress_shown_, false)) {
    WriteAll(STDERR_FILENO, "\r\x1b[K");
  }
}

void Terminal::Print(absl::string_view text) {
  if (!is_quiet()) PrintEvenIfQuiet(text);
}

void Terminal::PrintDetail(absl::string_view text) {
  if (is_verbose()) Print(text);
}

void Terminal::PrintEvenIfQuiet(absl::string_view text) {
  ClearProgress();
  WriteAll(style.leaves_standard_output ? STDERR_FILENO : STDOUT_FILENO, text);
}

void Terminal::PrintError(absl::string_view message) {
  ClearProgress();
  WriteAll(STDERR_FILENO,
           absl::StrCat("hlofuzz: ", OneLine(message, 2000), "\n"));
}

bool Terminal::IsProgressDue() const {
  return !is_quiet() &&
         absl::Now() - last_progress_ >=
             (redraws_ ? absl::Milliseconds(200) : log_interval_);
}

void Terminal::OnProgress(const Results& results, absl::string_view activity) {
  if (!IsProgressDue()) return;
  if (results.cases == 0 && !activity.empty())
    return ShowProgress(
        absl::StrFormat("%.0f s: %s", results.seconds(), OneLine(activity)));
  const int64_t fresh = results.new_findings();
  ShowProgress(
      absl::StrFormat("%.0f s: %s (%s/s), %d new, %d known%s%s",
                      results.seconds(), Counted(results.cases, "case"),
                      WithCommas(results.cases / results.seconds()), fresh,
                      results.findings.size() - fresh,
                      activity.empty() ? "" : "; ", OneLine(activity)));
}

void Terminal::ShowProgress(const std::string& line) {
  if (!IsProgressDue()) return;
  last_progress_ = absl::Now();
  if (!redraws_) {
    WriteAll(STDERR_FILENO, (is_verbose() ? line : OneLine(line, 96)) + "\n");
    // Some CI systems end a job that is silent for ten minutes.
    if (!is_verbose())
      log_interval_ = std::min(3 * log_interval_, absl::Minutes(5));
    return;
  }
  // A line that wraps cannot be redrawn.
  winsize window = {};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  WriteAll(STDERR_FILENO,
           "\r\x1b[K" +
               OneLine(line, (window.ws_col > 8 ? window.ws_col : kWidth) - 8));
  progress_shown_ = true;
}

Finding Terminal::WithReplayFlags(Finding finding) const {
  std::vector<std::string>& flags = finding.replay_flags;
  // Merged results have theirs already.
  const bool has_only_subject = flags.size() == 2 && flags[0] == "--subject";
  if (flags.empty() || has_only_subject)
    flags.insert(flags.end(), replay_flags_.begin(), replay_flags_.end());
  return finding;
}

void Terminal::OnFinding(const Finding& finding) {
  if (finding.is_listed_example ||
      !(finding.is_new || is_verbose() || style.shows_known))
    return;
  ++findings_shown_;
  const Reproducer& reproducer = finding.reproducer;
  Print(absl::StrFormat("\n%s %s: %s on %s, %s\n%s%s",
                        finding.is_new ? "NEW" : "known", finding.id,
                        reproducer.property, reproducer.subject,
                        SizeOf(reproducer.test_case),
                        DescribeFinding(program_, WithReplayFlags(finding)),
                        finding.path.empty() ? "" : "\n"));
}

void Terminal::OnInput(const InputResult& input, bool is_named) {
  std::string line = absl::StrFormat("%-8s ", NameOf(input.status));
  // The note of a file that wasn't checked starts with its place.
  if (input.status != InputResult::Status::kChecked) {
    absl::StrAppend(&line, OneLine(input.note, 1000), "\n");
    return input.status == InputResult::Status::kRejected
               ? PrintEvenIfQuiet(line)
           : is_named ? Print(line)
                      : PrintDetail(line);
  }
  absl::StrAppend(&line, OneLine(input.path, 1000), ": ",
                  Counted(input.instructions, "instruction"), "\n");
  if (!input.note.empty()) {
    absl::StrAppend(&line, "           ", OneLine(input.note, 1000), "\n");
  }
  PrintDetail(line);
}

void Terminal::PrintExercised(const Results& results) {
  if (results.cases <= (is_verbose() ? 0 : std::ssize(results.programs)))
    return;
  std::set<std::string> properties;
  for (const auto& [names, cases] : results.cases_by_property_and_subject)
    properties.insert(names.first);
  Print(is_verbose()
            ? TablesOfCases(results)
            : absl::StrFormat("Ran %s of %d propert%s in %.1f s.\n",
                              Counted(results.cases, "case"), properties.size(),
                              properties.size() == 1 ? "y" : "ies",
                              results.seconds()));
}

void Terminal::PrintReduced(const Results& results, const Finding& finding) {
  const Case& reduced = finding.reproducer.test_case;
  if (FindFuzzedProperty(finding.reproducer.property) == nullptr) {
    Print(absl::StrCat("\nThe script still ends in ",
                       finding.reproducer.failure.actual, " on:\n\n",
                       ExcerptOf(reduced), "\n"));
  } else {
    OnFinding(finding);
  }
  for (const std::string& warning : results.warnings)
    Print(absl::StrCat("warning: ", OneLine(warning, 1000), "\n"));
  Print(absl::StrFormat("Reduced %s to %s in %.1f s%s: %s\n",
                        Counted(results.inputs[0].instructions, "instruction"),
                        WithCommas(reduced.InstructionCount()),
                        results.seconds(),
                        finding.note.empty() ? "" : ", and was cut short",
                        OneLine(finding.path, 1000)));
}

void Terminal::PrintFuzzed(const Results& results) {
  if (results.fuzzed.empty()) return;
  Print(is_verbose() ? TableOfFuzzed(results)
                     : absl::StrFormat("Ran %s in %.1f s.\n",
                                       Counted(results.cases, "input"),
                                       results.seconds()));
}

void Terminal::OnProgram(const Results& results) {
  const ProgramVerdict& verdict = results.programs.back();
  if (verdict.kind == ProgramVerdict::Kind::kRight && !is_verbose() &&
      ++right_programs_ > kMostRightProgramsShown)
    return;
  std::string out = DescribeVerdict(verdict, results);
  if (const Finding* finding = FindingOf(verdict, results);
      finding != nullptr && !finding->path.empty())
    absl::StrAppend(&out, "  report it  ",
                    ReplayCommand(program_, WithReplayFlags(*finding)),
                    " --export issue\n");
  verdict.kind == ProgramVerdict::Kind::kWrong ? PrintEvenIfQuiet(out)
                                               : Print(out);
}

void Terminal::PrintVerdict(const Results& results) {
  std::string fresh, out;
  for (const Finding& finding : results.findings) {
    // The list is for those that have scrolled away.
    const bool is_in_view =
        (findings_shown_ == 1 && !is_quiet() && finding.on_release.empty()) ||
        (results.merged.empty() &&
         std::ranges::count(results.programs, finding.id,
                            &ProgramVerdict::finding) > 0);
    if ((finding.is_new && !is_in_view) || is_verbose())
      (is_quiet() ? fresh : out) +=
          DescribeFindingBriefly(program_, WithReplayFlags(finding));
  }
  PrintEvenIfQuiet(fresh);
  for (const KnownDefect& defect : results.fixed)
    absl::StrAppend(&out, "fixed ", defect.id, "\n",
                    Wrapped(defect.summary, "      "));
  if (results.programs.size() > 1) out += SumUpVerdicts(results);
  // A program's verdict has said what its one case would.
  if (results.cases > std::ssize(results.programs) || is_verbose())
    out += is_verbose() ? AllThatWasLeftOut(results) : WhatWasLeftOut(results);
  for (const std::string& warning : results.warnings)
    out += is_verbose() ? "warning: " + OneLine(warning, 1000) + "\n"
                        : Wrapped(warning, "warning: ");
  Print(absl::StrCat(is_verbose() && !out.empty() ? "\n" : "", out,
                     is_verbose() ? "\n" : "", Totals(results)));
  const bool has_more = results.new_findings() < std::ssize(results.findings) ||
                        !results.skipped.empty();
  if (has_more && !is_verbose() && results.cases > std::ssize(results.programs))
    Print(
        "For the known findings, the skipped cases and the tables, run it "
        "again with --verbose.\n");
}

}  // namespace hlofuzz
