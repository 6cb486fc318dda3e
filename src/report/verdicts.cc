#include "report/verdicts.h"

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "report/summary.h"

namespace hlofuzz {

namespace {

using enum ProgramVerdict::Kind;

double ShareOfInstructions(const ProgramVerdict& verdict) {
  return verdict.instructions == 0
             ? 1
             : static_cast<double>(verdict.judged_instructions) /
                   static_cast<double>(verdict.instructions);
}

std::string SettingOf(const ProgramVerdict& verdict) {
  return absl::StrCat(verdict.is_of_dump ? "in its dump"
                                         : absl::StrCat("on ", verdict.subject,
                                                        " ", verdict.release),
                      " with ",
                      verdict.arguments.empty() ? "generated arguments"
                      : verdict.arguments == verdict.path
                          ? "its own arguments"
                          : "the arguments in " + verdict.arguments);
}

std::string ReleasesOf(const ProgramVerdict& verdict) {
  std::vector<std::string> untried = verdict.listed_as_absent_from;
  std::erase_if(untried, [&](const std::string& release) {
    return std::ranges::count(verdict.right_in, release) +
               std::ranges::count(verdict.wrong_in, release) >
           0;
  });
  std::vector<std::string> parts;
  for (const auto& [words, releases] :
       {std::pair{"right in ", verdict.right_in},
        {"wrong in ", verdict.wrong_in},
        {"the known reproducer passes on ", untried}}) {
    if (!releases.empty())
      parts.push_back(words + absl::StrJoin(releases, ", "));
  }
  if (parts.empty() && !verdict.is_of_dump)
    return "no other was tried; --subject jaxlib@RELEASE installs one";
  return absl::StrJoin(parts, "; ");
}

std::string DescribeWrong(const ProgramVerdict& verdict,
                          const Finding* finding) {
  std::string out = Wrapped(absl::StrCat(
      verdict.path, " is WRONG ", SettingOf(verdict), ". It is the compiler",
      verdict.stage.empty() ? "" : ", in ", verdict.stage, "."));
  const auto add = [&](absl::string_view label, const std::string& text) {
    if (!text.empty()) out += Wrapped(text, absl::StrFormat("  %-10s ", label));
  };
  add("source", verdict.source_line);
  add("what", verdict.difference);
  if (finding != nullptr)
    add("defect",
        absl::StrCat(finding->id,
                     finding->summary.empty() ? ", which is not listed"
                                              : ", which is listed: ",
                     finding->summary));
  add("releases", ReleasesOf(verdict));
  if (!verdict.workaround.empty())
    add("workaround",
        "XLA_FLAGS=" + verdict.workaround + " makes this program right");
  if (finding != nullptr && finding->path.empty()) add("note", finding->note);
  if (finding != nullptr && !finding->path.empty())
    absl::StrAppend(&out, "  reduced    to ",
                    SizeOf(finding->reproducer.test_case), " in ",
                    OneLine(finding->path, 1000), "\n");
  return out;
}

}  // namespace

std::string DescribeVerdict(const ProgramVerdict& verdict,
                            const Results& results) {
  if (verdict.kind == kWrong)
    return DescribeWrong(verdict, FindingOf(verdict, results));
  if (verdict.kind == kNotJudged)
    return Wrapped(absl::StrCat(verdict.path, " is NOT JUDGED on ",
                                verdict.subject, " ", verdict.release, ": ",
                                verdict.reason, "."));
  constexpr double kShareWithoutReason = 0.95;
  const double share = ShareOfInstructions(verdict);
  return Wrapped(absl::StrCat(
      verdict.path, " is right ", SettingOf(verdict), ". Judged: ",
      Percentage(share), " of ", Counted(verdict.instructions, "instruction"),
      ", and ", Percentage(verdict.judged), " of the result's elements.",
      share >= kShareWithoutReason || verdict.reason.empty()
          ? ""
          : " The rest was not, mostly since " + verdict.reason + ".",
      verdict.stand_ins == 0
          ? ""
          : " Generated values stood in for its callbacks, or "
            "for constants that the file lacks."));
}

const Finding* FindingOf(const ProgramVerdict& verdict,
                         const Results& results) {
  const auto found =
      std::ranges::find(results.findings, verdict.finding, &Finding::id);
  return found == results.findings.end() ? nullptr : &*found;
}

std::string SumUpVerdicts(const Results& results) {
  std::vector<std::string> counts;
  for (const auto& [kind, name] : {std::pair{kRight, " right"},
                                   {kWrong, " wrong"},
                                   {kNotJudged, " not judged"}}) {
    if (const int64_t count =
            std::ranges::count(results.programs, kind, &ProgramVerdict::kind))
      counts.push_back(WithCommas(count) + name);
  }
  double least = 2;
  for (const ProgramVerdict& verdict : results.programs) {
    if (verdict.kind == kRight)
      least = std::min(least, ShareOfInstructions(verdict));
  }
  return Wrapped(absl::StrCat(
      "Programs: ", absl::StrJoin(counts, ", "), ".",
      least > 1 ? ""
                : absl::StrCat(" In each right one, ",
                               least < 1 ? "at least " : "", Percentage(least),
                               " of the instructions were judged.")));
}

}  // namespace hlofuzz
