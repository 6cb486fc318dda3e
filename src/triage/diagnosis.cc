#include "triage/diagnosis.h"

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "base/text.h"

namespace hlofuzz {

std::vector<Target> TargetsOf(const std::vector<const Subject*>& subjects,
                              const std::vector<const Property*>& properties) {
  std::vector<Target> targets;
  for (const Property* property : properties) {
    for (const Subject* subject : subjects) {
      if (property->AppliesTo(*subject)) targets.push_back({subject, property});
    }
  }
  return targets;
}

std::string Signature(const Target& target, const Failure& failure) {
  std::string signature = target.subject->name();
  // A crash's site is in the subject's code, which any component may reach.
  if (failure.rule != kCrash.id || !absl::StrContains(failure.site, ' ')) {
    absl::StrAppend(&signature, "-", target.property->component());
  }
  absl::StrAppend(&signature, "-", failure.rule);
  if (!failure.site.empty()) {
    absl::StrAppendFormat(&signature, "-%06x",
                          StableHash(failure.site) & 0xffffff);
  }
  return signature;
}

Diagnosis Diagnose(absl::Span<const KnownDefect> known, const Target& target,
                   const Case& test_case, Failure failure,
                   absl::FunctionRef<Outcome(const Case&)> run) {
  Diagnosis diagnosis = {.failure = std::move(failure)};
  const std::string subject = target.subject->name();
  std::vector<bool> removed(known.size());
  for (size_t i = 0; i < known.size();) {
    const KnownDefect& defect = known[i++];
    if (removed[i - 1] ||
        !defect.HasSymptom(subject, target.property->name, diagnosis.failure)) {
      continue;
    }
    std::optional<Case> without = defect.WithoutTrigger(
        diagnosis.isolated ? *diagnosis.isolated : test_case);
    if (!without) continue;
    Outcome outcome = run(*without);
    if (!outcome.ok()) continue;
    if (!outcome->has_value()) {
      diagnosis.id = defect.id;
      diagnosis.defect = &defect;
      return diagnosis;
    }
    diagnosis.failure = **std::move(outcome);
    diagnosis.isolated = std::move(without);
    removed[i - 1] = true;
    i = 0;
  }
  diagnosis.id = Signature(target, diagnosis.failure);
  return diagnosis;
}

}  // namespace hlofuzz
