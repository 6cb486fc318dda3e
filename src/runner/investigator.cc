#include "runner/investigator.h"

#include "base/text.h"
#include "hlo/text_format.h"
#include "runner/interrupt.h"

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

Investigator::Investigator(const Settings& settings, const Plan& plan,
                           Results& results, Observer& observer)
    : settings_(settings),
      plan_(plan),
      results_(results),
      sandbox_(settings.subjects, settings.limits),
      ledger_(settings, results, observer, plan.source),
      minimizer_(settings, plan.targets, sandbox_, results, observer) {
  sandbox_.ValidateIn(settings.release);
}

bool Investigator::CountAs(const std::string& id, const Sighting& sighting) {
  // The corpus already has a small example of each known defect, but users want
  // to see where their own module, as it is, runs into one.
  const KnownDefect* defect = ledger_.DefectNamed(id);
  const bool needs_reducing =
      defect == nullptr || settings_.treat_known_as_new ||
      (plan_.module != nullptr && !plan_.Decorates(sighting.index) &&
       LiesInModule(*defect));
  if (Finding* seen = ledger_.FindingLike(id, sighting.failure);
      seen && !(needs_reducing && seen->is_listed_example)) {
    ledger_.Count(*seen, sighting.count);
    return true;
  }
  if (!needs_reducing) {
    ledger_.Record(Ledger::Describe(*defect), sighting.count);
  }
  return !needs_reducing;
}

absl::Status Investigator::Consider(Sighting sighting) {
  const Target& target = plan_.TargetOf(sighting.index);
  if (sighting.id.empty() &&
      std::ranges::none_of(settings_.known, [&](const KnownDefect& defect) {
        return defect.HasSymptom(target.subject->name(), target.property->name,
                                 sighting.failure);
      })) {
    sighting.id = Signature(target, sighting.failure);
  }
  return CountAs(sighting.id, sighting) ? absl::OkStatus()
                                        : Investigate(sighting);
}

absl::Status Investigator::Investigate(const Sighting& sighting) {
  const Target& target = plan_.TargetOf(sighting.index);
  Dice dice = plan_.DiceOf(sighting.index);
  Case test_case = plan_.Draw(sighting.index, dice);
  const absl::Status valid =
      sandbox_.Validate(*settings_.subjects[0], test_case);
  if (!valid.ok() && !Interrupted()) {
    return absl::InternalError(
        absl::StrCat("case ", sighting.index, " of seed ", results_.seed,
                     " has an invalid module: ", valid.message()));
  }
  std::optional<Diagnosis> confirmed;
  for (int i = 0; i < kConfirmations && !confirmed && !Interrupted(); ++i) {
    confirmed = sandbox_.Examine(settings_.known, target, test_case);
  }
  if (!confirmed) {
    KeepUnconfirmed(sighting, std::move(test_case));
    return absl::OkStatus();
  }
  if (CountAs(confirmed->id,
              {sighting.index, sighting.count, "", confirmed->failure}))
    return absl::OkStatus();

  const bool is_users = plan_.module != nullptr;
  Suspect suspect = {target, std::move(test_case), *std::move(confirmed),
                     is_users || plan_.enumeration ? Choices() : dice.Drawn(),
                     is_users};
  const bool complete = minimizer_.Minimize(sandbox_, suspect);
  // On a large module, that shows only that the subject is slow or hungry.
  if (const size_t size = suspect.test_case.Size();
      ExceedsLimit(suspect.diagnosis.failure) && size > kLargeModule) {
    results_.warnings.push_back(absl::StrCat(
        plan_.source, ": ", target.property->name, " on ",
        target.subject->name(),
        " was not checked: it exceeds --case-timeout or --memory-limit at ",
        Counted(size, "instruction")));
    return absl::OkStatus();
  }
  Finding finding = ledger_.Describe(std::move(suspect));
  if (Finding* seen = ledger_.FindingNamed(finding.id);
      seen && !seen->is_listed_example) {
    ledger_.Count(*seen, sighting.count);
    return absl::OkStatus();
  }
  if (is_users && plan_.Decorates(sighting.index) &&
      !target.property->tests_passes()) {
    finding.note =
        "control edges and domains may be ones that hlofuzz added to the input";
  }
  if (!complete) finding.note = "its reduction was cut short";
  finding.first_case = sighting.index;
  ledger_.Record(std::move(finding), sighting.count);
  return absl::OkStatus();
}

void Investigator::KeepUnconfirmed(const Sighting& sighting, Case test_case) {
  const Target& target = plan_.TargetOf(sighting.index);
  // A stalled or crowded machine can cause these, and cannot cause the others.
  if (ExceedsLimit(sighting.failure) || sighting.id.empty()) {
    results_.warnings.push_back(
        absl::StrCat("case ", sighting.index, " (", target.property->name,
                     " on ", target.subject->name(), ") ended in '",
                     sighting.failure.rule, "' once, which was not confirmed"));
    return;
  }
  Finding finding = ledger_.Describe(
      {target,
       std::move(test_case),
       {sighting.id, ledger_.DefectNamed(sighting.id), sighting.failure}});
  finding.note =
      Interrupted()
          ? "not reduced, since the run was interrupted"
          : "not reduced, since it didn't fail again in a fresh process";
  finding.first_case = sighting.index;
  ledger_.Record(std::move(finding), sighting.count);
}

}  // namespace hlofuzz
