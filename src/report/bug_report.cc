#include "report/bug_report.h"

#include "base/text.h"
#include "properties/jax_script.h"
#include "report/markup.h"
#include "triage/own_readers.h"

namespace hlofuzz {

namespace {

std::string TitleOf(const Finding& finding) {
  const Failure& failure = finding.reproducer.failure;
  if (!finding.summary.empty()) return finding.summary;
  return absl::StrCat(failure.rule, failure.stage.empty() ? "" : " in ",
                      failure.stage, failure.rewritten.empty() ? "" : ", on ",
                      failure.rewritten);
}

std::string SystemOf(const Reproducer& reproducer) {
  return absl::StrCat(reproducer.subject, " ", reproducer.release, " on ",
                      reproducer.device, reproducer.isa.empty() ? "" : " with ",
                      reproducer.isa);
}

}  // namespace

absl::StatusOr<std::string> WriteJaxScript(const Finding& finding,
                                           const Subject* subject) {
  const Reproducer& reproducer = finding.reproducer;
  if (reproducer.device.empty())
    return Invalid("it was found in ", reproducer.subject,
                   "; replay it with --subject jaxlib");
  const Property* property = FindFuzzedProperty(reproducer.property);
  if (property == nullptr || property->write_script == nullptr)
    return Invalid("there is no script for ", reproducer.property);
  JaxScript script(reproducer.test_case, reproducer.failure, reproducer.device);
  script.subject = subject;
  HLOFUZZ_RETURN_IF_ERROR(property->write_script(script));
  return script.Write(
      absl::StrCat(TitleOf(finding), " (", SystemOf(reproducer), ")"));
}

absl::StatusOr<std::string> WriteBugReport(const Finding& finding,
                                           const Subject* subject) {
  constexpr size_t kMostOfLog = 3000;
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string script,
                           WriteJaxScript(finding, subject));
  const Reproducer& reproducer = finding.reproducer;
  const Failure& failure = reproducer.failure;
  std::string text =
      absl::StrCat("# ", AsCodeSpan(TitleOf(finding)), "\n\nThe rule is that ",
                   failure.statement, ".\n\n");
  for (const auto& [name, value] : {std::pair{"Expected", failure.expected},
                                    {"Actual", failure.actual},
                                    {"Stage", failure.stage},
                                    {"System", SystemOf(reproducer)}}) {
    if (!value.empty())
      absl::StrAppend(&text, "- ", name, ": ", AsCodeSpan(value), "\n");
  }
  absl::StrAppend(&text, "\n## To reproduce\n\nThis script needs only ",
                  AsCodeSpan("pip install jax==" + reproducer.release),
                  ". It prints what it got and what is right, and exits 1 "
                  "while the defect is there.\n\n",
                  AsCodeBlock(script), "\n");
  if (!failure.log.empty())
    absl::StrAppend(&text, "## What it printed\n\n",
                    AsCodeBlock(failure.log.substr(0, kMostOfLog)), "\n");
  return text + "Found and reduced by hlofuzz.\n";
}

}  // namespace hlofuzz
