#include "runner/minimizer.h"

#include "runner/interrupt.h"
#include "triage/reducer.h"
#include "triage/shrinks.h"

namespace hlofuzz {
namespace {

constexpr int kTapeAttempts = 200;

constexpr size_t kMostInstructionsRenamed = 24;
// Above this, a smaller case is worth a change of symptom.
constexpr int64_t kSmallCase = 6;
constexpr int64_t kLargeCase = 100;

// While reducing, each case that still hangs or swells costs a whole limit.
constexpr Limits kHastyLimits = {absl::Milliseconds(100), int64_t{128} << 20};

}  // namespace

bool ExceedsLimit(const Failure& failure) {
  return failure.rule == kHang.id || failure.rule == kOutOfMemory.id;
}

class Minimizer::Attempt {
 public:
  Attempt(const Minimizer& owner, Sandbox& sandbox, Suspect& suspect)
      : owner_(owner), sandbox_(sandbox), suspect_(suspect) {}

  bool Run() {
    if (MustStop()) return false;
    // A simpler property is also a quicker one, and has no use for the tape.
    if (suspect_.test_case.Size() > kLargeCase) Retarget();
    // A program shrinks far better as a graph.
    if (!suspect_.tape.empty() && !suspect_.target.property->tests_passes() &&
        !ExceedsLimit(suspect_.diagnosis.failure)) {
      ShrinkItsTape();
    }
    Isolate();
    Retarget();
    ReduceFully();
    // The arguments of new parameters are fixed only now.
    if (!suspect_.test_case.arguments.empty()) ReduceFully();
    // One known defect can have several symptoms.
    if (suspect_.test_case.InstructionCount() > kSmallCase) {
      keep_symptom_ = false;
      ReduceFully();
    }
    if (!suspect_.keeps_names && !suspect_.test_case.document && !MustStop() &&
        suspect_.test_case.InstructionCount() <= kMostInstructionsRenamed) {
      Case renamed = WithShortNames(suspect_.test_case);
      if (StillFails(renamed)) suspect_.test_case = std::move(renamed);
    }
    return !MustStop();
  }

 private:
  bool MustStop() const { return Interrupted() || absl::Now() >= deadline_; }

  std::optional<Diagnosis> SameFinding(const Target& target,
                                       const Case& candidate) {
    const std::string& id = suspect_.diagnosis.id;
    owner_.observer_.OnProgress(owner_.results_, "reducing " + id);
    std::optional<Diagnosis> diagnosis =
        sandbox_.Examine(owner_.settings_.known, target, candidate);
    if (diagnosis && diagnosis->id == id &&
        owner_.judge_.Validate(*owner_.settings_.subjects[0], candidate).ok()) {
      return diagnosis;
    }
    return std::nullopt;
  }

  bool StillFails(const Case& candidate) {
    // The text of such a case says what its steps start from.
    if (suspect_.target.property->component() == "schedule" &&
        suspect_.test_case.module.is_scheduled &&
        !candidate.module.is_scheduled) {
      return false;
    }
    std::optional<Diagnosis> diagnosis =
        SameFinding(suspect_.target, candidate);
    const Failure& found = suspect_.diagnosis.failure;
    if (!diagnosis ||
        (keep_symptom_ && (diagnosis->failure.rule != found.rule ||
                           diagnosis->failure.site != found.site))) {
      return false;
    }
    suspect_.diagnosis = *std::move(diagnosis);
    if (owner_.on_smaller_)
      owner_.on_smaller_({suspect_.target, candidate, suspect_.diagnosis});
    return true;
  }

  // From here on, the case shows this failure itself and no other defect first.
  void Isolate() {
    if (!suspect_.diagnosis.isolated) return;
    suspect_.test_case =
        *std::exchange(suspect_.diagnosis.isolated, std::nullopt);
  }

  void ShrinkItsTape() {
    ShrinkTape(suspect_.tape, kTapeAttempts, [&](const Choices& tape) {
      if (MustStop()) return false;
      Dice dice((Tape(tape)));
      Case candidate = GenerateCase(*suspect_.target.property, dice);
      if (candidate.InstructionCount() >
              suspect_.test_case.InstructionCount() ||
          !StillFails(candidate)) {
        return false;
      }
      suspect_.test_case = std::move(candidate);
      return true;
    });
  }

  void ReduceFully() {
    do {
      Isolate();
      suspect_.test_case = Reduce(
          suspect_.test_case,
          [&](const Case& candidate) { return StillFails(candidate); },
          [&] { return MustStop(); });
      Isolate();
    } while (!MustStop() && Retarget());
  }

  bool TakeItsOnlyPass() {
    const std::vector<std::string> passes =
        suspect_.test_case.AllSettings(Verb::kPass);
    const Property* own =
        passes.size() == 1 ? FindProperty("pass-" + passes[0]) : nullptr;
    if (own != nullptr) suspect_.target.property = own;
    return false;
  }

  // Moves to a simpler property, if that shows the failure too.
  bool Retarget() {
    if (suspect_.test_case.document) return false;
    if (suspect_.target.property->tests_passes()) return TakeItsOnlyPass();
    Case edited = WithEditsMade(suspect_.test_case);
    if (!Tidy(edited)) return false;
    // Properties are listed with the simplest first.
    for (const Target& target : owner_.targets_) {
      if (target.property == suspect_.target.property) break;
      if (target.subject != suspect_.target.subject ||
          !target.property->takes_modules()) {
        continue;
      }
      std::optional<Diagnosis> diagnosis = SameFinding(target, edited);
      if (!diagnosis) continue;
      suspect_ = {target,
                  std::move(edited),
                  *std::move(diagnosis),
                  {},
                  suspect_.keeps_names};
      return true;
    }
    return false;
  }

  const Minimizer& owner_;
  Sandbox& sandbox_;
  Suspect& suspect_;
  const absl::Time deadline_ = absl::Now() + owner_.settings_.reduction_time;
  bool keep_symptom_ = true;
};

bool Minimizer::Minimize(Sandbox& sandbox, Suspect& suspect) {
  if (!ExceedsLimit(suspect.diagnosis.failure)) {
    return Attempt(*this, sandbox, suspect).Run();
  }
  Sandbox hasty(settings_.subjects, kHastyLimits);
  Suspect reduced = suspect;
  const bool complete = Attempt(*this, hasty, reduced).Run();
  const std::optional<Diagnosis> again =
      Interrupted()
          ? reduced.diagnosis
          : sandbox.Examine(settings_.known, reduced.target, reduced.test_case);
  if (again && again->id == suspect.diagnosis.id) suspect = std::move(reduced);
  return complete;
}

}  // namespace hlofuzz
