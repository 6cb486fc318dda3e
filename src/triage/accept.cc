#include "triage/accept.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {

namespace {

// As it stands on an entry's `trigger` line.
std::string ChooseTrigger(const Reproducer& finding, const CaseRunner& run) {
  for (const Trigger& trigger : AllTriggers()) {
    if (trigger.suggest == nullptr) continue;
    for (Names names : trigger.suggest(finding.test_case)) {
      // A document may have anything for an opcode.
      if (std::ranges::any_of(names, [](const std::string& name) {
            return name.empty() ||
                   !std::ranges::all_of(name, absl::ascii_isgraph);
          }))
        continue;
      const KnownDefect candidate = {.trigger = &trigger,
                                     .trigger_names = names};
      const std::optional<Case> without =
          candidate.WithoutTrigger(finding.test_case);
      if (!without || (run && !run(*without).Passes(finding.failure.rule)))
        continue;
      names.insert(names.begin(), trigger.name);
      return absl::StrJoin(names, " ");
    }
  }
  return kNoTrigger;
}

// The properties under which the failure would get the same id.
std::string GlobOf(const Property& property) {
  const absl::string_view family = property.component();
  return absl::StrCat(family, family == property.name ? "" : "-*");
}

}  // namespace

absl::StatusOr<KnownDefect> EntryFor(const Target& target, Reproducer finding,
                                     const CaseRunner& run) {
  const Failure& failure = finding.failure;
  if (failure.rule.empty())
    return Invalid("it has no '// rule:' line, and cannot be run to find out");
  // It must differ from the signature, which other faults may have too.
  std::string id = "accepted-" + Signature(target, failure);
  std::ranges::replace_if(id, std::not_fn(IsWordCharacter), '-');
  finding.other_lines = {{"defect", id},
                         {"summary", OneLine(failure.actual, 160)},
                         {"releases", finding.release},
                         {"trigger", ChooseTrigger(finding, run)},
                         {"symptom", absl::StrJoin({GlobOf(*target.property),
                                                    failure.rule, failure.site},
                                                   " ")}};
  std::erase_if(finding.other_lines,
                [](const Attribute& line) { return line.value.empty(); });
  return KnownDefectOf(std::move(finding), "");
}

bool IsSameEntry(const KnownDefect& a, const KnownDefect& b) {
  return FamilyOf(a.reproducer.subject) == FamilyOf(b.reproducer.subject) &&
         a.trigger == b.trigger && a.trigger_names == b.trigger_names &&
         a.symptoms == b.symptoms;
}

}  // namespace hlofuzz
