// Verify succeeds exactly on the valid schedules.

#include "generators/damage.h"
#include "properties/checks/session.h"

namespace hlofuzz {
namespace {

Outcome Check(const Subject& subject, const Case& test_case) {
  ScheduleSession session(test_case.module);
  HLOFUZZ_RETURN_IF_ERROR(session.Load(subject));
  for (const Step& step : test_case.steps) {
    HLOFUZZ_RETURN_IF_ERROR(session.Apply(step));
  }
  return CheckAcceptance(session.module(), session.sequences(), "Verify",
                         session.schedule().Verify());
}

}  // namespace

extern const Property kScheduleVerify = {
    "schedule-verify", "Verify accepts valid schedules and refuses all damage",
    AddScheduleDamage, Check};

}  // namespace hlofuzz
