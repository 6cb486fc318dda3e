#include "properties/schedule/session.h"

#include <set>

#include "absl/strings/str_join.h"
#include "base/text.h"
#include "generators/schedule/steps.h"
#include "hlo/graph.h"
#include "reference/schedule.h"

namespace hlofuzz {

namespace {

constexpr Rule kAcceptsDamage = {
    "accepts-damaged-schedule",
    "every kind of damage to a schedule is refused"};
constexpr Rule kRejectsValid = {"rejects-valid-schedule",
                                "a valid schedule is accepted"};

// XLA lets a schedule cover only some of the execution threads.
Sequences WithOtherThreadsFilledIn(const Module& module, Sequences sequences) {
  std::set<std::string> scheduled;
  for (const auto& [id, sequence] : sequences) {
    scheduled.insert(module.computations[id].thread);
  }
  for (ComputationId id : module.ComputationIds()) {
    const Computation& computation = module.computations[id];
    if (!scheduled.empty() && !scheduled.contains(computation.thread) &&
        !computation.is_fusion) {
      sequences[id] = *TopologicalOrder(module, id);
    }
  }
  return sequences;
}

}  // namespace

absl::Status ScheduleSession::Load(const Subject& subject) {
  HLOFUZZ_RETURN_IF_ERROR(Session::Load(subject));
  sequences_ = ListedSequences(module());
  Reschedule();
  return absl::OkStatus();
}

void ScheduleSession::Reschedule() {
  schedule_ = loaded().NewSchedule();
  for (const auto& [id, sequence] : sequences_) {
    schedule_->SetSequence(id, sequence);
  }
}

absl::Status ScheduleSession::Apply(const Step& step) {
  if (step.verb != verb::kSchedule && step.verb != verb::kUnschedule) {
    return Session::Apply(step).status();
  }
  const auto computation = editor().FindComputation(step.arguments[0]);
  const auto sequence = editor().FindList(step);
  HLOFUZZ_RETURN_IF_ERROR(InStep(step, computation.status()));
  HLOFUZZ_RETURN_IF_ERROR(InStep(step, sequence.status()));
  if (step.verb == verb::kSchedule) {
    sequences_[*computation] = *sequence;
    schedule_->SetSequence(*computation, *sequence);
  } else {
    sequences_.erase(*computation);
    schedule_->RemoveSequence(*computation);
  }
  return absl::OkStatus();
}

namespace {

// Whether it would be valid without the computations that nothing calls.
bool IsValidButForUncalled(Module module, Sequences sequences) {
  const auto callers = Callers(module);
  for (ComputationId id : module.ComputationIds()) {
    if (id == module.entry || !callers[id].empty()) continue;
    module.RemoveComputation(id);
    sequences.erase(id);
  }
  return !reference::FindScheduleFault(module, sequences);
}

}  // namespace

Verdict CheckAcceptance(const Module& module, const Sequences& sequences,
                        absl::string_view operation,
                        const absl::Status& status) {
  if (!status.ok()) {
    if (reference::FindScheduleFault(module, sequences)) return kPassed;
    return Failure(kRejectsValid, absl::StrCat(operation, " succeeds"), status);
  }
  const Sequences given = WithOtherThreadsFilledIn(module, sequences);
  const reference::Fault fault = reference::FindScheduleFault(module, given);
  if (!fault) return kPassed;
  Failure failure(kAcceptsDamage, "an error, since " + *fault,
                  absl::StrCat(operation, " succeeds"));
  if (!given.empty() && IsValidButForUncalled(module, given))
    failure.site = "uncalled computations";
  return failure;
}

std::string DescribeSchedule(const Module& module, const Sequences& sequences) {
  std::vector<std::string> parts;
  for (const auto& [id, sequence] : sequences) {
    const bool known = id >= 0 && id < module.computations.size();
    parts.push_back(absl::StrCat(known ? module.computations[id].name : "?",
                                 ": ", DescribeList(module, sequence)));
  }
  return parts.empty() ? "no sequences" : OneLine(absl::StrJoin(parts, "; "));
}

}  // namespace hlofuzz
