// Update repairs a schedule after edits: the result is valid, survivors keep
// their order, and new instructions come as early as they can. If no such
// schedule exists, it says so.

#include "generators/damage.h"
#include "generators/edits.h"
#include "properties/checks/session.h"

namespace hlofuzz {
namespace {

constexpr Rule kFails = {
    "update-fails", "Update succeeds if the survivors can keep their order"};
constexpr Rule kHidesConflict = {
    "update-hides-conflict",
    "Update fails if the survivors cannot keep their order"};
constexpr Rule kInvalid = {"update-gives-invalid-schedule",
                           "an updated schedule is valid"};
constexpr Rule kReorders = {"update-reorders", "survivors keep their order"};
constexpr Rule kLate = {"update-places-late",
                        "a new instruction comes as early as possible"};

void AddSteps(Case& test_case, Dice& dice) {
  AddShuffledSequences(test_case, dice);
  EditGenerator edits(test_case, dice);
  for (int count = dice.DrawCount(dice.Chance(5) ? 80 : 10); count > 0;
       --count) {
    edits.AddAnyEdit();
    if (count == 1) break;
    if (dice.Takes(Feature::kRecycledAddress)) {
      test_case.steps.push_back({Verb::kCleanUp});
    }
    if (dice.Takes(Feature::kSeveralUpdates)) {
      test_case.steps.push_back({Verb::kUpdate});
    }
  }
}

Verdict CheckRepair(ScheduleSession& session) {
  const Module& module = session.module();
  const Sequences stale =
      std::exchange(session.sequences(), session.schedule().Read());
  const Sequences& updated = session.sequences();
  const auto broken = [&](const Rule& rule, const std::string& expected) {
    return Failure(rule, expected, DescribeSchedule(module, updated));
  };
  if (auto fault = reference::FindScheduleFault(module, updated)) {
    return broken(kInvalid, "a valid schedule, but " + *fault);
  }
  if (auto fault = reference::FindReorderedSurvivor(module, stale, updated)) {
    return broken(kReorders, *fault);
  }
  if (auto fault = reference::FindLateInstruction(module, stale, updated)) {
    return broken(kLate, *fault);
  }
  return CheckAcceptance(module, updated, "Verify",
                         session.schedule().Verify());
}

Outcome Check(const Subject& subject, const Case& test_case) {
  ScheduleSession session(test_case.module);
  HLOFUZZ_RETURN_IF_ERROR(session.Load(subject));
  const Module& module = session.module();
  const Step last_update = {Verb::kUpdate};
  for (size_t i = 0; i <= test_case.steps.size(); ++i) {
    const Step& step =
        i < test_case.steps.size() ? test_case.steps[i] : last_update;
    if (step.verb == Verb::kCleanUp) {
      session.loaded().CleanUp();
    } else if (step.verb != Verb::kUpdate) {
      HLOFUZZ_RETURN_IF_ERROR(session.Apply(step));
      if (!step.IsEdit() &&
          reference::FindScheduleFault(module, session.sequences())) {
        return Invalid(
            "Update needs a schedule that was valid before the edits");
      }
    } else if (reference::CanKeepSurvivors(module, session.sequences())) {
      const absl::Status status = session.schedule().Update();
      if (!status.ok()) {
        return Verdict(Failure(kFails, "a repaired schedule", status));
      }
      HLOFUZZ_RETURN_IF_FAILED(CheckRepair(session));
    } else {
      // Nothing is promised of the schedule after this error.
      if (!session.schedule().Update().ok()) break;
      return Verdict(
          Failure(kHidesConflict, "an error",
                  DescribeSchedule(module, session.schedule().Read())));
    }
  }
  return kPassed;
}

}  // namespace

extern const Property kScheduleUpdate = {
    "schedule-update",
    "Update repairs a schedule after edits, with the least change", AddSteps,
    Check};

}  // namespace hlofuzz
