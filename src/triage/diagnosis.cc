#include "triage/diagnosis.h"

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "base/text.h"

namespace hlofuzz {

namespace {

using Run = absl::FunctionRef<Outcome(const Case&)>;

// A pipeline that dies cannot say where: this is the last pass that it gets to,
// with its input.
std::shared_ptr<const Case> LastStage(const Case& pipeline, Run run) {
  std::shared_ptr<const Case> last;
  for (size_t i = 0; i < pipeline.steps.size(); ++i) {
    if (pipeline.steps[i].verb != Verb::kPass) continue;
    Case stopped = pipeline;
    stopped.steps.insert(stopped.steps.begin() + i, {Verb::kStop});
    const Outcome outcome = run(stopped);
    if (!outcome.ok() || !*outcome || (*outcome)->narrowed == nullptr) break;
    last = (*outcome)->narrowed;
  }
  return last;
}

// Triggers are looked for in what the guilty pass was given.
void Narrow(Diagnosis& diagnosis, const Case& original, Run run) {
  std::shared_ptr<const Case> narrowed = std::move(diagnosis.failure.narrowed);
  const Case& current = diagnosis.isolated ? *diagnosis.isolated : original;
  const bool is_pipeline = current.AllSettings(Verb::kPass).size() > 1;
  if (narrowed == nullptr && is_pipeline) narrowed = LastStage(current, run);
  if (narrowed == nullptr) return;
  // Its module then comes of printed text, which may have lost something.
  if (is_pipeline) {
    const Outcome again = run(*narrowed);
    if (!again.ok() || !*again || (*again)->rule != diagnosis.failure.rule)
      return;
  }
  diagnosis.isolated = *narrowed;
}

}  // namespace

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
  const bool names_pass = target.property->tests_passes() &&
                          failure.rule != kCrash.id && !failure.site.empty();
  const absl::string_view pass =
      absl::string_view(failure.site).substr(0, failure.site.find(' '));
  absl::StrAppend(&signature, names_pass ? "-" : "", names_pass ? pass : "",
                  "-", failure.rule);
  if (!failure.site.empty() && !(names_pass && pass == failure.site)) {
    absl::StrAppendFormat(&signature, "-%06x",
                          StableHash(failure.site) & 0xffffff);
  }
  return signature;
}

std::string Diagnosis::FindingId() const {
  constexpr size_t kLongestSpelledOut = 40;
  const std::string& opcodes = failure.rewritten;
  if (defect != nullptr || opcodes.empty()) return id;
  return opcodes.size() > kLongestSpelledOut
             ? absl::StrFormat("%s-of-%06x", id, StableHash(opcodes) & 0xffffff)
             : absl::StrCat(id, "-of-",
                            absl::StrReplaceAll(opcodes, {{" ", "-"}}));
}

Diagnosis Diagnose(absl::Span<const KnownDefect> known, const Target& target,
                   const Case& test_case, Failure failure,
                   absl::FunctionRef<Outcome(const Case&)> run) {
  Diagnosis diagnosis = {.failure = std::move(failure)};
  const std::string subject = target.subject->name();
  Narrow(diagnosis, test_case, run);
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
    Narrow(diagnosis, test_case, run);
    removed[i - 1] = true;
    i = 0;
  }
  diagnosis.id = Signature(target, diagnosis.failure);
  return diagnosis;
}

}  // namespace hlofuzz
