#include "runner/campaign/case_triage.h"

#include "base/interrupt.h"
#include "base/text.h"
#include "hlo/text/format.h"
#include "subject/origin.h"

namespace hlofuzz {
namespace {

constexpr int kConfirmations = 3;
constexpr size_t kLargeModule = 2000;

// As opposed to the steps, with which any module would run into it.
bool LiesInModule(const KnownDefect& defect) {
  const Case& example = defect.reproducer.test_case;
  const std::optional<Case> without = defect.WithoutTrigger(example);
  return !without || WriteText(without->module) != WriteText(example.module);
}

}  // namespace

CaseTriage::CaseTriage(const Settings& settings, const Plan& plan,
                       Results& results, Observer& observer)
    : settings_(settings),
      plan_(plan),
      results_(results),
      sandbox_(settings.subjects, settings.limits),
      recorder_(settings, results, observer, plan.source),
      minimizer_(settings, plan.targets, sandbox_, results, observer) {
  sandbox_.CompareWith(settings.release);
}

bool CaseTriage::CountAs(const std::string& id, const FailureGroup& group) {
  // The corpus already has a small example of each known defect, but users want
  // to see where their own module, as it is, runs into one.
  const KnownDefect* defect = recorder_.DefectNamed(id);
  const bool needs_reducing =
      defect == nullptr || settings_.treat_known_as_new ||
      (plan_.module != nullptr && !plan_.Decorates(group.index) &&
       LiesInModule(*defect));
  if (Finding* seen = recorder_.FindingLike(id, group.failure);
      seen && !(needs_reducing && seen->is_listed_example)) {
    recorder_.Count(*seen, group.count);
    return true;
  }
  if (!needs_reducing) {
    recorder_.Record(Recorder::Describe(*defect), group.count);
  }
  return !needs_reducing;
}

absl::Status CaseTriage::Consider(FailureGroup group) {
  const Target& target = plan_.TargetOf(group.index);
  if (group.id.empty() &&
      std::ranges::none_of(settings_.known, [&](const KnownDefect& defect) {
        return defect.HasSymptom(target.subject->name(), target.property->name,
                                 group.failure);
      })) {
    group.id = Signature(target, group.failure);
  }
  return CountAs(group.id, group) ? absl::OkStatus() : Triage(group);
}

absl::Status CaseTriage::Triage(const FailureGroup& group) {
  const Target& target = plan_.TargetOf(group.index);
  Sampler sampler = plan_.SamplerOf(group.index);
  Case test_case = plan_.Draw(group.index, sampler);
  const absl::Status valid = sandbox_.Validate(*target.subject, test_case);
  if (!valid.ok() && !Interrupted()) {
    return absl::InternalError(
        absl::StrCat("case ", group.index, " of seed ", results_.seed,
                     " has an invalid module: ", valid.message()));
  }
  std::optional<Diagnosis> confirmed;
  for (int i = 0; i < kConfirmations && !confirmed && !Interrupted(); ++i) {
    confirmed = sandbox_.Examine(settings_.known, target, test_case);
  }
  if (!confirmed) {
    KeepUnconfirmed(group, std::move(test_case));
    return absl::OkStatus();
  }
  if (CountAs(confirmed->id,
              {group.index, group.count, "", confirmed->failure}))
    return absl::OkStatus();

  const bool is_users = plan_.module != nullptr;
  FailingCase failing = {
      target, std::move(test_case), *std::move(confirmed),
      is_users || plan_.enumeration ? Choices() : sampler.Drawn(), is_users};
  const bool complete = minimizer_.Minimize(sandbox_, failing);
  // On a large module, that shows only that the subject is slow or hungry.
  if (const size_t size = failing.test_case.Size();
      ExceedsLimit(failing.diagnosis.failure) && size > kLargeModule) {
    results_.warnings.push_back(absl::StrCat(
        plan_.source, ": ", target.property->name, " on ",
        target.subject->name(),
        " was not checked: it exceeds --case-timeout or --memory-limit at ",
        Counted(size, "instruction")));
    CountAsSkipped(group,
                   "they exceed --case-timeout or --memory-limit, at a size "
                   "where that is no finding");
    return absl::OkStatus();
  }
  Finding finding = recorder_.Describe(std::move(failing));
  if (Finding* seen = recorder_.FindingNamed(finding.id);
      seen && !seen->is_listed_example) {
    recorder_.Count(*seen, group.count);
    return absl::OkStatus();
  }
  if (is_users && plan_.Decorates(group.index) &&
      target.property->add_steps != nullptr) {
    finding.note =
        "control edges and domains may be ones that hlofuzz added to the input";
  }
  if (!complete) finding.note = "its reduction was cut short";
  finding.first_case = group.index;
  recorder_.Record(std::move(finding), group.count);
  return absl::OkStatus();
}

// A known defect may corrupt memory in a case that still passes. But a crash
// that may be of the user's own code is never put down to that.
bool CaseTriage::MayInheritDamage(const Target& target,
                                  const Case& test_case) const {
  if (Offers<External>(*target.subject) || !settings_.release.empty() ||
      !UsersCodeIn(target.property->owner(), test_case).empty())
    return false;
  return std::ranges::any_of(settings_.known, [&](const KnownDefect& defect) {
    return defect.CorruptsMemory() &&
           std::ranges::any_of(plan_.targets, [&](const Target& other) {
             return defect.MayShowIn(other.subject->name(),
                                     other.property->name);
           });
  });
}

void CaseTriage::KeepUnconfirmed(const FailureGroup& group, Case test_case) {
  const Target& target = plan_.TargetOf(group.index);
  // A stalled or crowded machine can cause the first two.
  if (ExceedsLimit(group.failure) || group.id.empty() ||
      (group.failure.rule == kCrash.id &&
       MayInheritDamage(target, test_case))) {
    results_.warnings.push_back(
        absl::StrCat("case ", group.index, " (", target.property->name, " on ",
                     target.subject->name(), ") ended in '", group.failure.rule,
                     "' once, which was not confirmed"));
    CountAsSkipped(group,
                   "the subject died, but not when the case was run again");
    return;
  }
  Finding finding = recorder_.Describe(
      {target,
       std::move(test_case),
       {group.id, recorder_.DefectNamed(group.id), group.failure}});
  finding.note =
      Interrupted()
          ? "not reduced, since the run was interrupted"
          : "not reduced, since it didn't fail again in a fresh process";
  finding.first_case = group.index;
  recorder_.Record(std::move(finding), group.count);
}

void CaseTriage::CountAsSkipped(const FailureGroup& group, const char* reason) {
  const Target& target = plan_.TargetOf(group.index);
  results_.AddSkipped({target.property->name, target.subject->name(), reason},
                      group.count);
}

}  // namespace hlofuzz
