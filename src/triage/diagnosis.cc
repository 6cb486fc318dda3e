#include "triage/diagnosis.h"

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "base/text.h"
#include "subject/origin.h"

namespace hlofuzz {

namespace {

using Run = absl::FunctionRef<Outcome(const Case&)>;

// Triggers are looked for in the part that is to blame.
void Narrow(Diagnosis& diagnosis, const Component& component,
            const Case& original, Run run) {
  const std::shared_ptr<const Case> narrowed =
      component.narrow == nullptr
          ? diagnosis.failure.narrowed
          : component.narrow(
                diagnosis.isolated ? *diagnosis.isolated : original,
                diagnosis.failure, run);
  diagnosis.failure.narrowed = nullptr;
  if (narrowed != nullptr) diagnosis.isolated = *narrowed;
}

// A defect of XLA's excuses none of the user's code, and the user's own entry
// only the code that it was made for.
bool IsAboutSameCode(const KnownDefect& defect, const Component& component,
                     const std::string& users_code) {
  return defect.is_builtin
             ? users_code.empty()
             : UsersCodeIn(component, defect.reproducer.test_case) ==
                   users_code;
}

bool FailsAlike(const Outcome& outcome, const Failure& failure,
                const KnownDefect& defect, const Target& target) {
  const Failure* other = outcome.failure();
  if (other == nullptr) return false;
  if (other->rule == failure.rule && other->site == failure.site) return true;
  return defect.CorruptsMemory() &&
         defect.HasSymptom(target.subject->name(), target.property->name,
                           *other);
}

}  // namespace

std::string UsersCodeIn(const Component& component, const Case& test_case) {
  return component.users_code == nullptr ? "" : component.users_code(test_case);
}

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
  if (!failure.stage.empty()) absl::StrAppend(&signature, "-", failure.stage);
  absl::StrAppend(&signature, "-", failure.rule);
  if (!failure.site.empty() && failure.site == failure.rewritten) {
    absl::StrAppend(&signature, "-of-", failure.site);
  } else if (!failure.site.empty() && failure.site != failure.stage) {
    absl::StrAppendFormat(&signature, "-%06x",
                          StableHash(failure.site) & 0xffffff);
  }
  return signature;
}

std::string Diagnosis::FindingId() const {
  constexpr size_t kLongestSpelledOut = 40;
  const std::string& opcodes = failure.rewritten;
  if (defect != nullptr || opcodes.empty() || opcodes == failure.site)
    return id;
  return opcodes.size() > kLongestSpelledOut
             ? absl::StrFormat("%s-of-%06x", id, StableHash(opcodes) & 0xffffff)
             : absl::StrCat(id, "-of-",
                            absl::StrReplaceAll(opcodes, {{" ", "-"}}));
}

bool Diagnosis::HasDamagedProcess(const Target& target) const {
  return defect != nullptr && defect->CorruptsMemory() &&
         !Offers<External>(*target.subject);
}

Diagnosis Diagnose(absl::Span<const KnownDefect> known, const Target& target,
                   const Case& test_case, Failure failure,
                   absl::FunctionRef<Outcome(const Case&)> run,
                   const CaseRunner& on_release) {
  Diagnosis diagnosis = {.failure = std::move(failure)};
  const std::string subject = target.subject->name();
  const Component& component = target.property->owner();
  Narrow(diagnosis, component, test_case, run);
  std::vector<bool> removed(known.size());
  for (size_t i = 0; i < known.size();) {
    const KnownDefect& defect = known[i++];
    if (removed[i - 1] ||
        !defect.HasSymptom(subject, target.property->name, diagnosis.failure))
      continue;
    const Case& current = diagnosis.isolated ? *diagnosis.isolated : test_case;
    const std::string users_code = UsersCodeIn(component, current);
    if (!IsAboutSameCode(defect, component, users_code)) continue;

    std::optional<Case> without = defect.WithoutTrigger(current);
    if (!without && defect.has_trigger()) continue;
    Outcome outcome = without ? run(*without) : kPassed;
    const bool is_explained = outcome.Passes(diagnosis.failure.rule);
    if (!is_explained && outcome.failure() == nullptr) continue;
    // The release has none of the user's code to run.
    if (on_release && users_code.empty() &&
        !FailsAlike(on_release(current), diagnosis.failure, defect, target))
      break;
    if (is_explained) {
      diagnosis.id = defect.id;
      diagnosis.defect = &defect;
      return diagnosis;
    }
    diagnosis.failure = **std::move(outcome);
    diagnosis.isolated = std::move(without);
    Narrow(diagnosis, component, test_case, run);
    removed[i - 1] = true;
    i = 0;
  }
  diagnosis.id = Signature(target, diagnosis.failure);
  return diagnosis;
}

absl::Status WhyItDoesNotFail(const Target& target, const Reproducer& saved,
                              const Outcome& outcome) {
  const std::string where =
      absl::StrCat(target.property->name, " on ", target.subject->name());
  return outcome.Passes(saved.failure.rule)
             ? Invalid("it passes ", where)
             : Invalid("it is skipped by ", where, ": ", outcome.SkipReason());
}

}  // namespace hlofuzz
