// Update repairs a schedule after edits: the result is valid, survivors keep
// their order, and new instructions come as early as they can. If no such
// schedule exists, it says so.

#include "generators/graphs/edits.h"
#include "generators/graphs/threads.h"
#include "generators/schedule/damage.h"
#include "generators/schedule/small_cases.h"
#include "hlo/graph.h"
#include "properties/schedule/export.h"
#include "properties/schedule/session.h"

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

constexpr Rule kStrays = {
    "update-changes-other-thread",
    "Update leaves the sequences of other threads as they are"};

void AddScheduleUpdateSteps(Case& test_case, Sampler& sampler) {
  AddShuffledSequences(test_case, sampler);
  EditGenerator edits(test_case, sampler);
  for (int count = sampler.DrawCount(sampler.Chance(5) ? 80 : 10); count > 0;
       --count) {
    edits.AddAnyEdit();
    if (count == 1) break;
    if (sampler.Takes(Feature::kRecycledAddress)) {
      test_case.steps.push_back({Verb::kCleanUp});
    }
    if (sampler.Takes(Feature::kSeveralUpdates)) {
      test_case.steps.push_back({Verb::kUpdate});
    }
  }
  AddThreadChoice(test_case, sampler);
  UnscheduleOtherThreads(test_case, sampler);
}

// A schedule, as Update sees it when it is confined to some threads.
struct Scoped {
  Scoped(const Module& module, const Threads& threads, Sequences sequences)
      : chosen(std::move(sequences)) {
    for (ComputationId id = 0; id < module.computations.size(); ++id) {
      if (RunsOn(module.computations[id], threads)) continue;
      others.insert(chosen.extract(id));
      if (module.HasComputation(id) && !module.computations[id].is_fusion) {
        chosen[id] = *TopologicalOrder(module, id);
      }
    }
  }

  // With valid sequences standing in for the others, so that the rules for a
  // whole schedule apply.
  Sequences chosen;
  Sequences others;
};

Verdict CheckRepair(ScheduleSession& session, const Threads& threads) {
  const Module& module = session.module();
  const Scoped stale(
      module, threads,
      std::exchange(session.sequences(), session.schedule().Read()));
  const Scoped updated(module, threads, session.sequences());
  const auto broken = [&](const Rule& rule, const std::string& expected) {
    return Failure(rule, expected,
                   DescribeSchedule(module, session.sequences()));
  };
  if (updated.others != stale.others) {
    return broken(kStrays, "on the other threads, " +
                               DescribeSchedule(module, stale.others));
  }
  if (auto fault = reference::FindScheduleFault(module, updated.chosen)) {
    return broken(kInvalid, "a valid schedule, but " + *fault);
  }
  if (auto fault = reference::FindReorderedSurvivor(module, stale.chosen,
                                                    updated.chosen)) {
    return broken(kReorders, *fault);
  }
  if (auto fault = reference::FindLateInstruction(module, stale.chosen,
                                                  updated.chosen)) {
    return broken(kLate, *fault);
  }
  if (!threads.empty()) return kPassed;
  return CheckAcceptance(module, session.sequences(), "Verify",
                         session.schedule().Verify());
}

// XLA verifies the whole schedule at the end, so another thread may fail it.
bool MayFailElsewhere(const Module& module, const Scoped& stale) {
  Sequences whole = ListedSequences(module);
  for (auto& [id, sequence] : whole) sequence = *TopologicalOrder(module, id);
  for (const auto& [other, sequence] : stale.others) {
    for (ComputationId id : module.ComputationIds()) {
      if (module.computations[id].thread == module.computations[other].thread &&
          !stale.others.contains(id))
        whole.erase(id);
    }
    whole[other] = sequence;
  }
  return reference::FindScheduleFault(module, whole).has_value();
}

Outcome CheckScheduleUpdate(const Subject& subject, const Case& test_case) {
  ScheduleSession session(test_case.module);
  HLOFUZZ_RETURN_IF_ERROR(session.Load(subject));
  if (!SelectThreads(test_case, session.loaded())) return Skip(kNoThreads);
  const Threads threads = ThreadsOf(test_case);
  if (!threads.empty()) session.Reschedule();
  const Module& module = session.module();
  const Step last_update = {Verb::kUpdate};
  for (size_t i = 0; i <= test_case.steps.size(); ++i) {
    const Step& step =
        i < test_case.steps.size() ? test_case.steps[i] : last_update;
    if (step.verb == Verb::kCleanUp) session.loaded().CleanUp();
    if (step.verb == Verb::kCleanUp || step.verb == Verb::kOnlyThread) continue;
    if (step.verb != Verb::kUpdate) {
      HLOFUZZ_RETURN_IF_ERROR(session.Apply(step));
      if (!step.IsEdit() &&
          reference::FindScheduleFault(
              module, Scoped(module, threads, session.sequences()).chosen)) {
        return Invalid(
            "Update needs a schedule that was valid before the edits");
      }
      continue;
    }
    const Scoped stale(module, threads, session.sequences());
    const bool can_succeed = reference::CanKeepSurvivors(module, stale.chosen);
    const absl::Status status = session.schedule().Update();
    if (!status.ok()) {
      if (can_succeed && !MayFailElsewhere(module, stale))
        return Failure(kFails, "a repaired schedule", status);
      HLOFUZZ_RETURN_IF_ERROR(RequireAnswer(status));
      // Nothing is promised of the schedule after an error.
      break;
    }
    if (!can_succeed) {
      return Failure(kHidesConflict, "an error",
                     DescribeSchedule(module, session.schedule().Read()));
    }
    HLOFUZZ_RETURN_IF_FAILED(CheckRepair(session, threads));
  }
  return kPassed;
}

}  // namespace

extern const Property kScheduleUpdate = {
    .name = "schedule-update",
    .summary = "Update repairs a schedule after edits, with the least change",
    .add_steps = AddScheduleUpdateSteps,
    .check = CheckScheduleUpdate,
    .enumerate = EveryEditOfEveryValidOrder,
    .write_test = WriteScheduleUpdateTest};

}  // namespace hlofuzz
