// A valid schedule comes back from its proto unchanged, and no other loads.

#include "generators/schedule/damage.h"
#include "generators/schedule/small_cases.h"
#include "properties/schedule/export.h"
#include "properties/schedule/session.h"

namespace hlofuzz {
namespace {

constexpr Rule kChanged = {"proto-changes-schedule",
                           "a schedule's proto gives the same sequences"};

Verdict CheckLoaded(const Module& module, const Sequences& given,
                    absl::string_view operation,
                    const absl::StatusOr<Sequences>& loaded) {
  HLOFUZZ_RETURN_IF_FAILED(
      CheckAcceptance(module, given, operation, loaded.status()));
  if (!loaded.ok() || *loaded == given) return kPassed;
  return Failure(kChanged, DescribeSchedule(module, given),
                 DescribeSchedule(module, *loaded));
}

Outcome CheckScheduleProto(const Subject& subject, const Case& test_case) {
  ScheduleSession session(test_case.module);
  HLOFUZZ_RETURN_IF_ERROR(session.Load(subject));
  for (const Step& step : test_case.steps) {
    HLOFUZZ_RETURN_IF_ERROR(session.Apply(step));
  }
  const Module& module = session.module();
  Sequences given = session.sequences();
  if (const std::optional<absl::Status> saved = session.schedule().Save()) {
    HLOFUZZ_RETURN_IF_FAILED(CheckAcceptance(module, given, "ToProto", *saved));
    HLOFUZZ_RETURN_IF_ERROR(RequireAnswer(*saved));
  }
  const absl::StatusOr<Sequences> back = session.schedule().RoundTrip();
  HLOFUZZ_RETURN_IF_FAILED(
      CheckLoaded(module, given, "ToProto then CreateFromProto", back));
  HLOFUZZ_RETURN_IF_ERROR(RequireAnswer(back.status()));

  const absl::StatusOr<Sequences> loaded =
      session.schedule().LoadProtoOf(given);
  // XLA skips the sequences of computations that are gone, on purpose.
  if (loaded.ok() || session.schedule().SkipsRemovedComputations()) {
    std::erase_if(given, [&](const auto& entry) {
      return !module.HasComputation(entry.first);
    });
  }
  HLOFUZZ_RETURN_IF_FAILED(
      CheckLoaded(module, given, "CreateFromProto", loaded));
  HLOFUZZ_RETURN_IF_ERROR(RequireAnswer(loaded.status()));
  return kPassed;
}

}  // namespace

extern const Property kScheduleProto = {
    .name = "schedule-proto",
    .summary = "schedule protos round-trip, and damaged ones are refused",
    .add_steps = AddScheduleDamage,
    .check = CheckScheduleProto,
    .enumerate = EveryOrder,
    .write_test = WriteScheduleProtoTest};

}  // namespace hlofuzz
