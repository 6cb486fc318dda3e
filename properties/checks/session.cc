#include "properties/checks/session.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_join.h"
#include "base/text.h"
#include "hlo/graph.h"

namespace hlofuzz {
namespace {

constexpr Rule kAcceptsDamage = {
    "accepts-damaged-schedule",
    "every kind of damage to a schedule is refused"};
constexpr Rule kRejectsValid = {"rejects-valid-schedule",
                                "a valid schedule is accepted"};

absl::Status InStep(const Step& step, const absl::Status& status) {
  if (status.ok()) return status;
  return At(absl::StrCat("edit '", OneLine(WriteStep(step), 80), "'"), status);
}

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

absl::Status AllowOnly(const Case& test_case,
                       std::initializer_list<Verb> verbs) {
  for (const Step& step : test_case.steps) {
    if (std::ranges::count(verbs, step.verb) == 0) {
      return InStep(step, Invalid("this property has no such edit"));
    }
  }
  return absl::OkStatus();
}

absl::Status Session::Load(const Subject& subject) {
  HLOFUZZ_ASSIGN_OR_RETURN(loaded_, subject.Load(module()));
  return absl::OkStatus();
}

absl::StatusOr<Edit> Session::Apply(const Step& step) {
  absl::StatusOr<Edit> edit = editor_.Apply(step);
  HLOFUZZ_RETURN_IF_ERROR(
      InStep(step, edit.ok() ? loaded_->Mirror(*edit) : edit.status()));
  return edit;
}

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
  if (step.verb != Verb::kSchedule && step.verb != Verb::kUnschedule) {
    return Session::Apply(step).status();
  }
  const auto computation = editor().FindComputation(step.arguments[0]);
  const auto sequence = editor().FindList(step);
  HLOFUZZ_RETURN_IF_ERROR(InStep(step, computation.status()));
  HLOFUZZ_RETURN_IF_ERROR(InStep(step, sequence.status()));
  if (step.verb == Verb::kSchedule) {
    sequences_[*computation] = *sequence;
    schedule_->SetSequence(*computation, *sequence);
  } else {
    sequences_.erase(*computation);
    schedule_->RemoveSequence(*computation);
  }
  return absl::OkStatus();
}

Verdict CheckAcceptance(const Module& module, const Sequences& sequences,
                        absl::string_view operation,
                        const absl::Status& status) {
  if (!status.ok()) {
    if (reference::FindScheduleFault(module, sequences)) return kPassed;
    return Failure(kRejectsValid, absl::StrCat(operation, " succeeds"), status);
  }
  const reference::Fault fault = reference::FindScheduleFault(
      module, WithOtherThreadsFilledIn(module, sequences));
  if (!fault) return kPassed;
  return Failure(kAcceptsDamage, "an error, since " + *fault,
                 absl::StrCat(operation, " succeeds"));
}

std::string DescribeList(const Module& module, IdSpan ids) {
  constexpr size_t kMostShown = 24;
  std::vector<std::string> names;
  for (InstructionId id : ids.subspan(0, kMostShown)) {
    const bool known = id >= 0 && id < module.instructions.size();
    names.push_back(known ? module[id].name : "?");
  }
  if (ids.size() > kMostShown) names.emplace_back("...");
  return absl::StrJoin(names, ", ");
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
