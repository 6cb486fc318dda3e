#include "runner/campaign/minimizer.h"

#include "base/interrupt.h"
#include "generators/passes/steps.h"
#include "reduce/reducer.h"
#include "reduce/shrinks.h"

namespace hlofuzz {
namespace {

constexpr int kTapeAttempts = 200;

constexpr size_t kMostInstructionsRenamed = 24;
// Above this, a smaller case is worth a change of symptom.
constexpr int64_t kSmallCase = 6;
constexpr int64_t kLargeCase = 100;

// While reducing, each case that still hangs or swells costs a whole limit.
constexpr Limits kShortLimits = {absl::Milliseconds(100), int64_t{128} << 20};

}  // namespace

class Minimizer::Attempt {
 public:
  Attempt(const Minimizer& owner, Sandbox& sandbox, FailingCase& failing)
      : owner_(owner), sandbox_(sandbox), failing_(failing) {}

  bool Run() {
    if (MustStop()) return false;
    // A simpler property is also a quicker one, and has no use for the tape.
    if (failing_.test_case.Size() > kLargeCase) Retarget();
    // A program shrinks far better as a graph.
    if (!failing_.tape.empty() && !component().runs_programs &&
        !ExceedsLimit(failing_.diagnosis.failure)) {
      ShrinkItsTape();
    }
    Isolate();
    Retarget();
    ReduceFully();
    // The arguments of new parameters are fixed only now.
    if (!failing_.test_case.arguments.empty()) ReduceFully();
    // One known defect can have several symptoms.
    if (failing_.test_case.InstructionCount() > kSmallCase) {
      keep_symptom_ = false;
      ReduceFully();
    }
    if (!failing_.keeps_names && !failing_.test_case.document && !MustStop() &&
        failing_.test_case.InstructionCount() <= kMostInstructionsRenamed) {
      Case renamed = WithShortNames(failing_.test_case);
      if (StillFails(renamed)) failing_.test_case = std::move(renamed);
    }
    return !MustStop();
  }

 private:
  const Component& component() const {
    return failing_.target.property->owner();
  }
  bool MustStop() const { return Interrupted() || absl::Now() >= deadline_; }

  std::optional<Diagnosis> SameFinding(const Target& target,
                                       const Case& candidate) {
    const std::string& id = failing_.diagnosis.id;
    owner_.observer_.OnProgress(owner_.results_, "reducing " + id);
    std::optional<Diagnosis> diagnosis =
        sandbox_.Examine(owner_.settings_.known, target, candidate);
    if (diagnosis && diagnosis->id == id &&
        owner_.judge_.Validate(*target.subject, candidate).ok()) {
      return diagnosis;
    }
    return std::nullopt;
  }

  bool StillFails(const Case& candidate) {
    // The text of such a case says what its steps start from.
    if (component().keeps_schedule && failing_.test_case.module.is_scheduled &&
        !candidate.module.is_scheduled) {
      return false;
    }
    std::optional<Diagnosis> diagnosis =
        SameFinding(failing_.target, candidate);
    const Failure& found = failing_.diagnosis.failure;
    if (!diagnosis ||
        (keep_symptom_ && (diagnosis->failure.rule != found.rule ||
                           diagnosis->failure.site != found.site))) {
      return false;
    }
    failing_.diagnosis = *std::move(diagnosis);
    if (owner_.on_smaller_)
      owner_.on_smaller_({failing_.target, candidate, failing_.diagnosis});
    return true;
  }

  // From here on, the case shows this failure itself and no other defect first.
  void Isolate() {
    if (!failing_.diagnosis.isolated) return;
    failing_.test_case =
        *std::exchange(failing_.diagnosis.isolated, std::nullopt);
  }

  void ShrinkItsTape() {
    ShrinkTape(failing_.tape, kTapeAttempts, [&](const Choices& tape) {
      if (MustStop()) return false;
      Sampler sampler((Tape(tape)));
      Case candidate = GenerateCase(*failing_.target.property, sampler);
      if (candidate.InstructionCount() >
              failing_.test_case.InstructionCount() ||
          !StillFails(candidate)) {
        return false;
      }
      failing_.test_case = std::move(candidate);
      return true;
    });
  }

  void ReduceFully() {
    do {
      Isolate();
      failing_.test_case = Reduce(
          failing_.test_case, component().shrinks,
          [&](const Case& candidate) { return StillFails(candidate); },
          [&] { return MustStop(); });
      Isolate();
    } while (!MustStop() && Retarget());
  }

  // Moves to a simpler property, if that shows the failure too.
  bool Retarget() {
    if (failing_.test_case.document) return false;
    if (const auto property_of = component().simplest_property) {
      if (const Property* simplest = property_of(failing_.test_case))
        failing_.target.property = simplest;
      return false;
    }
    Case edited = WithEditsMade(failing_.test_case);
    if (!Tidy(edited)) return false;
    // Properties are listed with the simplest first.
    for (const Target& target : owner_.targets_) {
      if (target.property == failing_.target.property) break;
      if (target.subject != failing_.target.subject ||
          !target.property->takes_modules()) {
        continue;
      }
      std::optional<Diagnosis> diagnosis = SameFinding(target, edited);
      if (!diagnosis) continue;
      failing_ = {target,
                  std::move(edited),
                  *std::move(diagnosis),
                  {},
                  failing_.keeps_names};
      return true;
    }
    return false;
  }

  const Minimizer& owner_;
  Sandbox& sandbox_;
  FailingCase& failing_;
  const absl::Time deadline_ = absl::Now() + owner_.settings_.reduction_time;
  bool keep_symptom_ = true;
};

bool Minimizer::Minimize(Sandbox& sandbox, FailingCase& failing) {
  if (!ExceedsLimit(failing.diagnosis.failure)) {
    return Attempt(*this, sandbox, failing).Run();
  }
  Limits limits = kShortLimits;
  // On a busy machine, filling the memory would meet a short time limit first.
  if (failing.diagnosis.failure.rule == kOutOfMemory.id)
    limits = {settings_.limits.time,
              std::min(limits.memory_bytes, settings_.limits.memory_bytes)};
  Sandbox quick(settings_.subjects, limits);
  FailingCase reduced = failing;
  const bool complete = Attempt(*this, quick, reduced).Run();
  const std::optional<Diagnosis> again =
      Interrupted()
          ? reduced.diagnosis
          : sandbox.Examine(settings_.known, reduced.target, reduced.test_case);
  if (again && again->id == failing.diagnosis.id) failing = std::move(reduced);
  return complete;
}

}  // namespace hlofuzz
