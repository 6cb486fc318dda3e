// Verify succeeds exactly on the valid schedules.

#include "generators/schedule/damage.h"
#include "generators/schedule/small_cases.h"
#include "properties/schedule/export.h"
#include "properties/schedule/session.h"

namespace hlofuzz {
namespace {

constexpr Rule kMisprinted = {
    "misprints-schedule",
    "a schedule's text names each sequence's instructions in order"};
constexpr size_t kLargestPrinted = 32;

// XLA's messages and logs print stale schedules too.
Verdict CheckText(ScheduleSession& session) {
  const Module& module = session.module();
  if (module.instructions.size() > kLargestPrinted) return kPassed;
  const auto printed = session.schedule().Printed();
  if (!printed) return kPassed;
  for (auto [id, sequence] : session.sequences()) {
    std::erase_if(sequence,
                  [&](InstructionId i) { return !module.HasInstruction(i); });
    if (!module.HasComputation(id) || sequence.empty() ||
        !std::ranges::search(*printed, sequence).empty()) {
      continue;
    }
    return Failure(kMisprinted, "it names " + DescribeList(module, sequence),
                   "it names " + DescribeList(module, *printed));
  }
  return kPassed;
}

Outcome CheckScheduleVerify(const Subject& subject, const Case& test_case) {
  ScheduleSession session(test_case.module);
  HLOFUZZ_RETURN_IF_ERROR(session.Load(subject));
  for (const Step& step : test_case.steps) {
    HLOFUZZ_RETURN_IF_ERROR(session.Apply(step));
  }
  const absl::Status verified = session.schedule().Verify();
  HLOFUZZ_RETURN_IF_FAILED(CheckAcceptance(
      session.module(), session.sequences(), "Verify", verified));
  HLOFUZZ_RETURN_IF_ERROR(RequireAnswer(verified));
  return CheckText(session);
}

}  // namespace

extern const Property kScheduleVerify = {
    .name = "schedule-verify",
    .summary = "Verify accepts valid schedules and refuses all damage",
    .add_steps = AddScheduleDamage,
    .check = CheckScheduleVerify,
    .enumerate = EveryOrderOrEdit,
    .write_test = WriteScheduleVerifyTest};

}  // namespace hlofuzz
