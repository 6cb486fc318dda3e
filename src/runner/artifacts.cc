#include "runner/artifacts.h"

#include "absl/strings/match.h"
#include "base/files.h"
#include "runner/crash.h"
#include "runner/interrupt.h"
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
      ledger_(settings, results, observer),
      minimizer_(settings, no_other_targets_, released_, results, observer) {
  released_.ValidateIn(settings.release);
}

absl::StatusOr<Sandbox*> ArtifactTriage::Sanitized(const Target& target) {
  std::unique_ptr<Sandbox>& sandbox =
      sanitized_[target.property->tests_passes()];
  if (sandbox == nullptr) {
    HLOFUZZ_RETURN_IF_ERROR(fuzzers_.PrepareFor(target));
    HLOFUZZ_RETURN_IF_ERROR(fuzzers_.CommandOf(target).status());
    sandbox = fuzzers_.NewSandbox(target, settings_.limits);
  }
  return sandbox.get();
}

absl::StatusOr<ArtifactTriage::Judgement> ArtifactTriage::Judge(
    const Target& target, const Case& test_case) {
  std::optional<Diagnosis> plain =
      released_.Examine(settings_.known, target, test_case);
  // A clear failure is worth no build of several minutes.
  if (plain && !IsBadAccess(plain->failure) && !fuzzers_.WasBuilt(target)) {
    return Judgement{std::move(plain)};
  }
  if (plain && plain->defect != nullptr && ExceedsLimit(plain->failure)) {
    return Judgement{std::move(plain)};
  }
  HLOFUZZ_ASSIGN_OR_RETURN(Sandbox* const sandbox, Sanitized(target));
  const auto run = [&](const Case& variant) {
    return sandbox->Run(target, variant);
  };
  HLOFUZZ_ASSIGN_OR_RETURN(const Verdict failure, run(test_case));
  // The sanitizers' own time and memory are no fault of the subject's.
  if (!failure || ExceedsLimit(*failure)) return Judgement{std::move(plain)};
  Diagnosis checked =
      Diagnose(settings_.known, target, test_case, *failure, run);
  if (plain && plain->id == checked.id && !IsBadAccess(checked.failure)) {
    return Judgement{std::move(plain)};
  }
  return Judgement{std::move(checked), true};
}

std::optional<Suspect> ArtifactTriage::SavedExample(const std::string& id,
                                                    const Target& target,
                                                    Sandbox& sandbox) {
  const absl::StatusOr<std::string> text = ReadFile(ledger_.PathOf(id));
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
  return Suspect{saved_target, std::move(saved->test_case),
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
  const absl::Status valid =
      released_.Validate(*settings_.subjects[0], test_case);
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
          ledger_.FindingLike(id, judgement.diagnosis->failure))
    return seen->id;
  if (const KnownDefect* defect = judgement.diagnosis->defect;
      defect != nullptr && !settings_.treat_known_as_new) {
    ledger_.Record(Ledger::Describe(*defect), 0);
    return id;
  }

  const bool is_sanitized = judgement.is_sanitized;
  Sandbox& sandbox =
      is_sanitized ? *sanitized_[target.property->tests_passes()] : released_;
  std::optional<Suspect> suspect = SavedExample(id, target, sandbox);
  bool complete = true;
  if (!suspect) {
    suspect = {target, std::move(test_case), *std::move(judgement.diagnosis)};
    complete = minimizer_.Minimize(sandbox, *suspect);
  }
  const Target found_on = suspect->target;
  Finding finding = ledger_.Describe(*std::move(suspect));
  id = finding.id;
  if (ledger_.FindingNamed(id) != nullptr) return id;
  if (is_sanitized) CompareWithRelease(found_on, finding);
  finding.reproducer.is_unreduced = !complete;
  if (!complete) finding.note = "its reduction was cut short";
  ledger_.Record(std::move(finding), 0);
  return id;
}

}  // namespace hlofuzz
