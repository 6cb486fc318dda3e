#include "runner/investigator.h"

#include <filesystem>

#include "base/files.h"
#include "base/text.h"
#include "runner/interrupt.h"
#include "triage/reducer.h"
#include "triage/shrinks.h"

namespace hlofuzz {
namespace {

constexpr int kConfirmations = 3;
constexpr int kTapeAttempts = 200;
constexpr absl::Duration kReductionTime = absl::Seconds(60);

constexpr size_t kLargeModule = 2000;
constexpr size_t kMostInstructionsRenamed = 24;
// Above this, a smaller case is worth a change of symptom.
constexpr int64_t kSmallCase = 6;

// While reducing, each case that still hangs or swells costs a whole limit.
constexpr Limits kHastyLimits = {absl::Milliseconds(100), int64_t{128} << 20};

bool ExceedsLimit(const Failure& failure) {
  return failure.rule == kHang.id || failure.rule == kOutOfMemory.id;
}

}  // namespace

Investigator::Investigator(const Settings& settings, const Plan& plan,
                           Results& results, Observer& observer)
    : settings_(settings),
      plan_(plan),
      results_(results),
      observer_(observer),
      sandbox_(settings.subjects, settings.limits) {}

Finding* Investigator::FindingNamed(const std::string& id) {
  const auto found = std::ranges::find(results_.findings, id, &Finding::id);
  return found == results_.findings.end() ? nullptr : &*found;
}

void Investigator::Count(Finding& finding, int64_t count) {
  finding.cases += count;
  if (!plan_.source.empty() &&
      (finding.inputs.empty() || finding.inputs.back() != plan_.source)) {
    finding.inputs.push_back(plan_.source);
  }
}

const KnownDefect* Investigator::DefectNamed(const std::string& id) const {
  const auto found = std::ranges::find(settings_.known, id, &KnownDefect::id);
  return found == settings_.known.end() ? nullptr : &*found;
}

// The corpus already has a small example of each known defect, but users want
// to see where their own module, as it is, runs into one.
bool Investigator::NeedsReducing(const KnownDefect* defect,
                                 int64_t index) const {
  return defect == nullptr || settings_.treat_known_as_new ||
         (plan_.module != nullptr && !plan_.Decorates(index));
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
  const KnownDefect* defect = DefectNamed(sighting.id);
  const bool reduce = NeedsReducing(defect, sighting.index);
  if (Finding* seen = FindingNamed(sighting.id);
      seen && !(reduce && seen->is_listed_example)) {
    Count(*seen, sighting.count);
    return absl::OkStatus();
  }
  if (reduce) return Investigate(sighting);
  Record({.id = defect->id,
          .is_new = false,
          .summary = defect->summary,
          .reproducer = defect->reproducer,
          .path = defect->path,
          .is_listed_example = true},
         sighting.count);
  return absl::OkStatus();
}

std::optional<Diagnosis> Investigator::Examine(Sandbox& sandbox,
                                               const Target& target,
                                               const Case& test_case) {
  const auto run = [&](const Case& variant) {
    return sandbox.Run(target, variant);
  };
  Outcome outcome = run(test_case);
  if (!outcome.ok() || !outcome->has_value()) return std::nullopt;
  Diagnosis diagnosis =
      Diagnose(settings_.known, target, test_case, **std::move(outcome), run);
  // A run that was cut short could make a known failure look new.
  if (Interrupted()) return std::nullopt;
  return diagnosis;
}

absl::Status Investigator::Investigate(const Sighting& sighting) {
  const Target& target = plan_.TargetOf(sighting.index);
  Dice dice = plan_.DiceOf(sighting.index);
  Suspect suspect = {sighting.index, target, plan_.Draw(sighting.index, dice),
                     dice.Drawn()};
  const absl::Status valid =
      sandbox_.Validate(*settings_.subjects[0], suspect.test_case.module);
  if (!valid.ok() && !Interrupted()) {
    return absl::InternalError(
        absl::StrCat("case ", sighting.index, " of seed ", results_.seed,
                     " has an invalid module: ", valid.message()));
  }
  std::optional<Diagnosis> confirmed;
  for (int i = 0; i < kConfirmations && !confirmed && !Interrupted(); ++i) {
    confirmed = Examine(sandbox_, target, suspect.test_case);
  }
  if (!confirmed) {
    KeepUnconfirmed(sighting, std::move(suspect.test_case));
    return absl::OkStatus();
  }
  if (Finding* seen = FindingNamed(confirmed->id);
      seen && !seen->is_listed_example) {
    Count(*seen, sighting.count);
    return absl::OkStatus();
  }
  suspect.diagnosis = *std::move(confirmed);

  bool complete = true;
  if (!ExceedsLimit(suspect.diagnosis.failure)) {
    complete = Minimize(sandbox_, suspect);
  } else {
    Sandbox hasty(settings_.subjects, kHastyLimits);
    Suspect reduced = suspect;
    complete = Minimize(hasty, reduced);
    const auto again =
        Interrupted() ? reduced.diagnosis
                      : Examine(sandbox_, reduced.target, reduced.test_case);
    if (again && again->id == suspect.diagnosis.id) {
      suspect = std::move(reduced);
    }
    // On a large module, that shows only that the subject is slow or hungry.
    if (const size_t size = suspect.test_case.module.instructions.size();
        size > kLargeModule) {
      results_.warnings.push_back(absl::StrCat(
          plan_.source, ": ", target.property->name, " on ",
          target.subject->name(),
          " was not checked: it exceeds --case-timeout or --memory-limit at ",
          Counted(size, "instruction")));
      return absl::OkStatus();
    }
  }
  Finding finding =
      Describe(suspect.target, suspect.diagnosis, std::move(suspect.test_case));
  if (plan_.module != nullptr && plan_.Decorates(sighting.index)) {
    finding.note =
        "control edges and domains may be ones that hlofuzz added to the input";
  }
  if (!complete) finding.note = "its reduction was cut short";
  Record(std::move(finding), sighting.count);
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
  Finding finding = Describe(
      target, {sighting.id, DefectNamed(sighting.id), sighting.failure},
      std::move(test_case));
  finding.note =
      Interrupted()
          ? "not reduced, since the run was interrupted"
          : "not reduced, since it didn't fail again in a fresh process";
  Record(std::move(finding), sighting.count);
}

bool Investigator::Minimize(Sandbox& sandbox, Suspect& suspect) {
  const std::string id = suspect.diagnosis.id;
  const absl::Time deadline = absl::Now() + kReductionTime;
  const auto must_stop = [&] {
    return Interrupted() || absl::Now() > deadline;
  };
  // One known defect can have several symptoms.
  bool keep_symptom = true;
  const auto still_fails = [&](const Case& candidate) {
    observer_.OnProgress(results_, "reducing " + id);
    std::optional<Diagnosis> diagnosis =
        Examine(sandbox, suspect.target, candidate);
    const Failure& found = suspect.diagnosis.failure;
    if (!diagnosis || diagnosis->id != id ||
        (keep_symptom && (diagnosis->failure.rule != found.rule ||
                          diagnosis->failure.site != found.site)) ||
        !sandbox_.Validate(*settings_.subjects[0], candidate.module).ok()) {
      return false;
    }
    suspect.diagnosis = *std::move(diagnosis);
    return true;
  };
  // From here on, the case shows this failure itself and no other defect first.
  const auto isolate = [&] {
    if (!suspect.diagnosis.isolated) return;
    suspect.test_case =
        *std::exchange(suspect.diagnosis.isolated, std::nullopt);
  };

  if (plan_.module == nullptr && !ExceedsLimit(suspect.diagnosis.failure)) {
    ShrinkTape(suspect.tape, kTapeAttempts, [&](const Choices& tape) {
      if (must_stop()) return false;
      Dice dice((Tape(tape)));
      Case candidate = plan_.Draw(suspect.index, dice);
      if (candidate.InstructionCount() > suspect.test_case.InstructionCount() ||
          !still_fails(candidate)) {
        return false;
      }
      suspect.test_case = std::move(candidate);
      return true;
    });
  }
  isolate();
  Retarget(sandbox, suspect);
  do {
    isolate();
    suspect.test_case =
        Reduce(std::move(suspect.test_case), still_fails, must_stop);
    isolate();
  } while (!must_stop() &&
           (Retarget(sandbox, suspect) ||
            (suspect.test_case.InstructionCount() > kSmallCase &&
             std::exchange(keep_symptom, false))));
  // A user's own names show where in their module the finding is.
  if (plan_.module == nullptr && !must_stop() &&
      suspect.test_case.InstructionCount() <= kMostInstructionsRenamed) {
    Case renamed = WithShortNames(suspect.test_case);
    if (still_fails(renamed)) suspect.test_case = std::move(renamed);
  }
  return !must_stop();
}

bool Investigator::Retarget(Sandbox& sandbox, Suspect& suspect) {
  Editor editor(suspect.test_case.module);
  for (const Step& step : suspect.test_case.steps) {
    editor.Apply(step).IgnoreError();
  }
  Case edited = {std::move(editor).Release()};
  if (!Tidy(edited) ||
      !sandbox_.Validate(*settings_.subjects[0], edited.module).ok()) {
    return false;
  }
  // Properties are listed with the simplest first.
  for (const Target& target : plan_.targets) {
    if (target.property == suspect.target.property) break;
    if (target.subject != suspect.target.subject) continue;
    std::optional<Diagnosis> diagnosis = Examine(sandbox, target, edited);
    if (!diagnosis || diagnosis->id != suspect.diagnosis.id) continue;
    suspect = {
        suspect.index, target, std::move(edited), {}, *std::move(diagnosis)};
    return true;
  }
  return false;
}

Finding Investigator::Describe(const Target& target, const Diagnosis& diagnosis,
                               Case test_case) const {
  return {.id = diagnosis.id,
          .is_new = diagnosis.defect == nullptr || settings_.treat_known_as_new,
          .summary = diagnosis.defect ? diagnosis.defect->summary : "",
          .reproducer = {target.subject->name(), target.property->name,
                         diagnosis.failure, std::move(test_case)}};
}

void Investigator::Record(Finding finding, int64_t count) {
  if (!finding.is_listed_example) {
    const std::string stem =
        std::filesystem::path(settings_.out_folder) / finding.id;
    absl::Status saved =
        WriteFileAtomically(stem + ".hlo", WriteReproducer(finding.reproducer));
    if (saved.ok()) finding.path = stem + ".hlo";
    if (const std::string& log = finding.reproducer.failure.log;
        saved.ok() && !log.empty()) {
      saved = WriteFileAtomically(stem + ".log", log);
    }
    if (!saved.ok()) results_.errors.emplace_back(saved.message());
  }
  finding.seconds = results_.seconds();
  Finding* slot = FindingNamed(finding.id);
  if (slot == nullptr) slot = &results_.findings.emplace_back();
  // An example from the user's module takes the place of the corpus's.
  finding.cases = slot->cases;
  finding.inputs = slot->inputs;
  finding.source = plan_.source;
  *slot = std::move(finding);
  Count(*slot, count);
  observer_.OnFinding(*slot);
}

}  // namespace hlofuzz
