#include "report/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/files.h"
#include "base/text.h"
#include "report/json.h"
#include "report/summary.h"
#include "runner/interrupt.h"

namespace hlofuzz {
namespace {

constexpr size_t kWidth = 80;

std::string PropertyTable(const Results& results) {
  std::string out = absl::StrFormat("  %-38s", "cases");
  for (const auto& [name, description] : results.subjects) {
    absl::StrAppendFormat(&out, "%12s", name);
  }
  const auto& counts = results.cases_by_property_and_subject;
  for (const Property* property : AllProperties()) {
    std::string row;
    bool ran = false;
    for (const auto& [subject, description] : results.subjects) {
      const auto count = counts.find({property->name, subject});
      ran |= count != counts.end();
      absl::StrAppendFormat(
          &row, "%12s",
          count == counts.end() ? "-" : WithCommas(count->second));
    }
    if (ran) absl::StrAppendFormat(&out, "\n  %-38s%s", property->name, row);
  }
  return out + "\n";
}

std::string PassTable(const Results& results) {
  if (results.passes.empty()) return "";
  constexpr char kRow[] = "  %-38s%12s%12s%12s\n";
  std::string out =
      "\n" + absl::StrFormat(kRow, "passes", "programs", "changed", "compared");
  for (const auto& [pass, counts] : results.passes) {
    absl::StrAppendFormat(&out, kRow, pass, WithCommas(counts.programs),
                          WithCommas(counts.changed),
                          WithCommas(counts.compared));
  }
  return out;
}

// The share of the cases that had each feature, by group.
std::string FeatureList(const Results& results) {
  std::string out;
  absl::string_view group;
  for (int i = 0; i < kFeatureCount; ++i) {
    if (results.cases_by_feature[i] == 0) continue;
    const FeatureInfo& info = InfoOf(static_cast<Feature>(i));
    const double percent = 100.0 * results.cases_by_feature[i] / results.cases;
    const std::string item =
        percent < 1 ? absl::StrFormat("%s <1%%", info.name)
                    : absl::StrFormat("%s %.0f%%", info.name, percent);
    if (std::exchange(group, info.group) != info.group) {
      absl::StrAppendFormat(&out, "\n  %-15s %s", info.group, item);
    } else if (out.size() - out.rfind('\n') + item.size() + 2 > kWidth) {
      absl::StrAppendFormat(&out, ",\n  %-15s %s", "", item);
    } else {
      absl::StrAppend(&out, ", ", item);
    }
  }
  return out + "\n";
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
  ClearProgress();
  WriteAll(STDOUT_FILENO, text);
}

void Terminal::PrintError(absl::string_view message) {
  ClearProgress();
  WriteAll(STDERR_FILENO,
           absl::StrCat("hlofuzz: ", OneLine(message, 2000), "\n"));
}

bool Terminal::IsProgressDue() const {
  return absl::Now() - last_progress_ >=
         (redraws_ ? absl::Milliseconds(200) : absl::Seconds(10));
}

void Terminal::OnProgress(const Results& results, absl::string_view activity) {
  if (!IsProgressDue()) return;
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
    WriteAll(STDERR_FILENO, line + "\n");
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
  if (!flags.empty()) return finding;
  if (!overlay_.empty()) flags.insert(flags.end(), {"--xla-overlay", overlay_});
  if (!pass_command_.empty())
    flags.insert(flags.end(), {"--pass-command", pass_command_});
  return finding;
}

void Terminal::OnFinding(const Finding& finding) {
  if (finding.is_listed_example) return;
  const Reproducer& reproducer = finding.reproducer;
  Print(absl::StrFormat("\n%s %s: %s on %s, %s\n%s%s",
                        finding.is_new ? "NEW" : "known", finding.id,
                        reproducer.property, reproducer.subject,
                        SizeOf(reproducer.test_case),
                        DescribeFinding(program_, WithReplayFlags(finding)),
                        finding.path.empty() ? "" : "\n"));
}

void Terminal::OnInput(const InputResult& input) {
  std::string line = absl::StrFormat("%-8s ", NameOf(input.status));
  // The note of a file that wasn't checked starts with its place.
  if (input.status != InputResult::Status::kChecked) {
    Print(absl::StrCat(line, OneLine(input.note, 1000), "\n"));
    return;
  }
  absl::StrAppend(&line, OneLine(input.path, 1000), ": ",
                  Counted(input.instructions, "instruction"), "\n");
  if (!input.note.empty()) {
    absl::StrAppend(&line, "           ", OneLine(input.note, 1000), "\n");
  }
  Print(line);
}

void Terminal::PrintExercised(const Results& results) {
  if (results.cases == 0) return;
  Print(absl::StrFormat(
      "\nRan %s: %s in all, up to %s in a "
      "module.\n\n%s%s",
      ExtentOf(results), Counted(results.instructions, "instruction"),
      WithCommas(results.largest_module),
      PropertyTable(results) + PassTable(results), FeatureList(results)));
}

void Terminal::PrintReduced(const Results& results, const Finding& finding) {
  const Case& reduced = finding.reproducer.test_case;
  if (finding.id == "script") {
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
  Print(out);
}

void Terminal::PrintVerdict(const Results& results) {
  std::string out = "\n";
  for (const Finding& finding : results.findings) {
    absl::StrAppendFormat(&out, "%-5s %s (%s)\n",
                          finding.is_new ? "NEW" : "known", finding.id,
                          Counted(finding.cases, "case"));
    absl::StrAppend(
        &out, "      ",
        OneLine(finding.summary.empty() ? finding.reproducer.failure.statement
                                        : finding.summary),
        "\n");
    if (!finding.on_release.empty())
      absl::StrAppend(&out, "      ", finding.on_release, "\n");
    if (!finding.path.empty()) {
      absl::StrAppend(&out, "      ",
                      ReplayCommand(program_, WithReplayFlags(finding)), "\n");
    }
  }
  for (const KnownDefect& defect : results.fixed) {
    absl::StrAppend(&out, "fixed ", defect.id, "\n      ",
                    OneLine(defect.summary), "\n");
  }
  for (const std::string& warning : results.warnings) {
    absl::StrAppend(&out, "warning: ", OneLine(warning, 1000), "\n");
  }
  absl::StrAppend(&out, out.size() > 1 ? "\n" : "",
                  Interrupted() ? "Interrupted. " : "",
                  CountOfFindings(results));
  if (!results.overlaid.empty())
    absl::StrAppend(&out, ", ", results.fixed.size(), " fixed by the overlay");
  if (!results.stale_known.empty()) {
    absl::StrAppend(&out, ", ", results.stale_known.size(),
                    " no longer failing as listed");
  }
  for (const auto status :
       {InputResult::Status::kChecked, InputResult::Status::kSkipped,
        InputResult::Status::kRejected}) {
    if (const auto count =
            std::ranges::count(results.inputs, status, &InputResult::status)) {
      absl::StrAppend(&out, "; ", Counted(count, "file"), " ", NameOf(status));
    }
  }
  Print(out + ".\n");
}

}  // namespace hlofuzz
