#include "runner/fuzzing/artifacts.h"

#include "absl/strings/match.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "runner/process/crash.h"
#include "subject/origin.h"
#include "triage/own_readers.h"

namespace hlofuzz {
namespace {

// Without ASan, what follows a stray access is chance.
bool IsBadAccess(const Failure& failure) {
  return absl::StartsWith(failure.site, kBadAccess);
}

}  // namespace

ArtifactTriage::ArtifactTriage(const Settings& settings, Fuzzers& fuzzers,
                               Results& results, Observer& observer)
    : settings_(settings),
      fuzzers_(fuzzers),
      released_(settings.subjects, settings.limits),
      recorder_(settings, results, observer),
      minimizer_(settings, no_other_targets_, released_, results, observer) {
  released_.CompareWith(settings.release);
}

absl::StatusOr<Sandbox*> ArtifactTriage::Sanitized(const Target& target) {
  std::unique_ptr<Sandbox>& sandbox =
      sanitized_[target.property->fuzzers_program()];
  if (sandbox == nullptr) {
    HLOFUZZ_RETURN_IF_ERROR(fuzzers_.PrepareFor(target));
    HLOFUZZ_RETURN_IF_ERROR(fuzzers_.CommandOf(target).status());
    sandbox = fuzzers_.NewSandbox(target, settings_.limits);
    if (!settings_.release.empty())
      sandbox->CompareWith(
          SanitizedServer(Fuzzers::ReleasedProgram(), settings_.limits));
  }
  return sandbox.get();
}

absl::StatusOr<ArtifactTriage::Judgement> ArtifactTriage::Judge(
    const Target& target, const Case& test_case) {
  Judgement plain = {std::nullopt, &released_};
  last_outcome_ = released_.Run(target, test_case);
  if (const Failure* failure = last_outcome_.failure())
    plain.diagnosis =
        released_.Diagnose(settings_.known, target, test_case, *failure);
  if (Offers<External>(*target.subject)) return plain;
  const std::optional<Diagnosis>& found = plain.diagnosis;
  // A clear or known failure is worth no build of several minutes.
  if (found && (found->defect != nullptr || !IsBadAccess(found->failure)) &&
      !fuzzers_.WasBuilt(target))
    return plain;
  if (found && found->defect != nullptr && ExceedsLimit(found->failure))
    return plain;

  HLOFUZZ_ASSIGN_OR_RETURN(Sandbox* const sandbox, Sanitized(target));
  const Outcome outcome = sandbox->Run(target, test_case);
  if (!IsSkip(outcome.status())) HLOFUZZ_RETURN_IF_ERROR(outcome.status());
  // The sanitizers' own time and memory are no fault of the subject's.
  if (outcome.failure() == nullptr || ExceedsLimit(*outcome.failure()))
    return plain;
  std::optional<Diagnosis> checked =
      sandbox->Diagnose(settings_.known, target, test_case, *outcome.failure());
  if (found && checked && found->id == checked->id &&
      !IsBadAccess(checked->failure))
    return plain;
  return Judgement{std::move(checked), sandbox};
}

std::optional<FailingCase> ArtifactTriage::SavedExample(const std::string& id,
                                                        const Target& target,
                                                        Sandbox& sandbox) {
  const absl::StatusOr<std::string> text = ReadFile(recorder_.PathOf(id));
  absl::StatusOr<Reproducer> saved = ReadReproducer(text.value_or(""), id);
  if (!saved.ok() || saved->is_unreduced) return std::nullopt;
  const Target saved_target = {target.subject,
                               FindFuzzedProperty(saved->property)};
  if (saved_target.property == nullptr ||
      !saved_target.property->AppliesTo(*target.subject)) {
    return std::nullopt;
  }
  std::optional<Diagnosis> diagnosis =
      sandbox.Examine(settings_.known, saved_target, saved->test_case);
  if (!diagnosis || diagnosis->id != id) return std::nullopt;
  return FailingCase{saved_target, std::move(saved->test_case),
                     *std::move(diagnosis)};
}

void ArtifactTriage::CompareWithRelease(const Target& target,
                                        Finding& finding) {
  Reproducer& reproducer = finding.reproducer;
  const std::optional<Diagnosis> plain =
      released_.Examine(settings_.known, target, reproducer.test_case);
  if (plain && plain->FindingId() == finding.id && !IsBadAccess(plain->failure))
    return;
  reproducer.needs_sanitizers = true;
  finding.note =
      absl::StrCat("seen under the sanitizers. Without them: ",
                   plain ? plain->failure.actual : "it goes unnoticed");
}

absl::StatusOr<std::string> ArtifactTriage::Consider(const Target& target,
                                                     absl::string_view input) {
  Case test_case = DecodeCase(*target.property, input);
  const absl::Status valid = released_.Validate(*target.subject, test_case);
  if (!valid.ok() && !Interrupted()) {
    return absl::InternalError(
        absl::StrCat("an input of ", target.name(),
                     " is an invalid module: ", valid.message()));
  }
  HLOFUZZ_ASSIGN_OR_RETURN(Judgement judgement, Judge(target, test_case));
  if (Interrupted()) return absl::CancelledError("interrupted");
  if (!judgement.diagnosis) return "";
  std::string id = judgement.diagnosis->id;
  if (const Finding* seen =
          recorder_.FindingLike(id, judgement.diagnosis->failure))
    return seen->id;
  if (const KnownDefect* defect = judgement.diagnosis->defect;
      defect != nullptr && !settings_.treat_known_as_new) {
    recorder_.Record(Recorder::Describe(*defect), 0);
    return id;
  }

  Sandbox& sandbox = *judgement.sandbox;
  std::optional<FailingCase> failing = SavedExample(id, target, sandbox);
  bool complete = true;
  if (!failing) {
    failing = {target, std::move(test_case), *std::move(judgement.diagnosis)};
    complete = minimizer_.Minimize(sandbox, *failing);
  }
  const Target found_on = failing->target;
  Finding finding = recorder_.Describe(*std::move(failing));
  id = finding.id;
  if (recorder_.FindingNamed(id) != nullptr) return id;
  if (&sandbox != &released_) CompareWithRelease(found_on, finding);
  finding.reproducer.is_unreduced = !complete;
  if (!complete) finding.note = "its reduction was cut short";
  recorder_.Record(std::move(finding), 0);
  return id;
}

}  // namespace hlofuzz
