#include "properties/schedule/export.h"

#include <algorithm>

#include "generators/schedule/steps.h"
#include "reference/schedule.h"

namespace hlofuzz {
namespace {

constexpr TestHelper kUpdateHelper = {R"(
// Expects that survivors keep their order, that new instructions come as early
// as they can, and that other threads are left alone.
absl::Status UpdateAndCheck(
    HloSchedule& schedule,
    const absl::flat_hash_set<absl::string_view>& threads) {
  const HloSchedule stale = schedule;
  if (absl::Status status = schedule.Update(threads); !status.ok()) {
    return status;
  }
  EXPECT_EQ(schedule.Verify(), absl::OkStatus());
  for (auto* computation : schedule.module()->MakeNonfusionComputations()) {
    const auto ids_in = [&](const HloSchedule& s) {
      if (!s.is_computation_scheduled(computation)) return std::vector<int64_t>();
      const auto& ids = s.sequence(computation).ids();
      return std::vector<int64_t>(ids.begin(), ids.end());
    };
    const std::vector<int64_t> old_ids = ids_in(stale);
    if (!threads.empty() &&
        !threads.contains(computation->execution_thread())) {
      EXPECT_EQ(ids_in(schedule), old_ids);
      continue;
    }
    EXPECT_EQ(ids_in(schedule).size(), computation->instruction_count());
    const HloInstruction* survivor = nullptr;
    auto its_place = old_ids.begin();
    for (auto* next : schedule.sequence(computation).instructions()) {
      const auto place = absl::c_find(old_ids, next->unique_id());
      if (place == old_ids.end()) {
        EXPECT_TRUE(survivor == nullptr || HasPath(survivor, next))
            << next->name() << " comes late";
      } else {
        EXPECT_TRUE(place >= its_place) << next->name() << " has moved";
        survivor = next;
        its_place = place;
      }
    }
  }
  return absl::OkStatus();
}
)"};

// Keeps `sequences` as the test's schedule has them.
absl::Status MakeStep(TestBody& test, const Step& step, Sequences& sequences) {
  if (step.IsEdit()) return test.MakeEdit(step).status();
  if (step.verb == Verb::kCleanUp) test.Say("module->Cleanup();");
  if (step.verb != verb::kSchedule && step.verb != verb::kUnschedule)
    return absl::OkStatus();
  const std::string& name = step.arguments[0];
  HLOFUZZ_ASSIGN_OR_RETURN(const ComputationId id,
                           test.editor().FindComputation(name));
  if (step.verb == verb::kUnschedule) {
    sequences.erase(id);
    test.Say("schedule.remove_computation($0);", test.GetComputation(name));
    return absl::OkStatus();
  }
  HLOFUZZ_ASSIGN_OR_RETURN(sequences[id], test.editor().FindList(step));
  test.Say("schedule.set_sequence($0,\n                      $1);",
           test.GetComputation(name),
           test.GetAll(absl::MakeSpan(step.arguments).subspan(1)));
  return absl::OkStatus();
}

void CheckUpdate(TestBody& test, bool is_last) {
  test.Use(kHasPathHelper);
  test.Use(kUpdateHelper);
  const std::string threads = test.ChosenThreads();
  if (test.Broke("update-hides-conflict") && is_last) {
    test.Say("EXPECT_FALSE(schedule.Update($0).ok());", threads);
  } else if (test.Checks({"update-changes-other-thread"})) {
    test.Say("if (!UpdateAndCheck(schedule, $0).ok()) return;", threads);
  } else {
    test.Say("ASSERT_EQ(UpdateAndCheck(schedule, $0), absl::OkStatus());",
             threads);
  }
}

// XLA may accept a schedule that leaves out a thread, so a crash says nothing
// of an invalid one.
void ExpectVerdict(TestBody& test, bool is_valid, absl::string_view status) {
  if (is_valid) return test.Say("EXPECT_EQ($0, absl::OkStatus());", status);
  test.Say(test.Broke("accepts-damaged-schedule") ? "EXPECT_FALSE($0.ok());"
                                                  : "$0.IgnoreError();",
           status);
}

void ExpectText(TestBody& test, const Sequences& sequences) {
  const Module& module = test.editor().module();
  test.Say("std::ostringstream printed;\nprinted << schedule;");
  for (const auto& [id, sequence] : sequences) {
    if (!module.HasComputation(id)) continue;
    test.Say("{\n  size_t place = 0;");
    for (InstructionId member : sequence) {
      if (!module.HasInstruction(member)) continue;
      test.Say(
          "  ASSERT_NE(place = printed.str().find($0, place), "
          "std::string::npos);",
          StringLiteral(absl::StrCat(" ", module[member].name)));
    }
    test.Say("}");
  }
}

void CheckProto(TestBody& test, bool is_valid, bool has_removed_computation) {
  ExpectVerdict(test, is_valid, "schedule.ToProto().status()");
  test.Say(R"(HloScheduleProto proto;
for (const auto& [id, sequence] : schedule.sequences()) {
  auto& ids = *(*proto.mutable_sequences())[id].mutable_instruction_ids();
  ids.Add(sequence.ids().begin(), sequence.ids().end());
})");
  // XLA skips its sequence, on purpose.
  if (has_removed_computation) {
    return test.Say(
        "HloSchedule::CreateFromProto(module.get(), proto).IgnoreError();");
  }
  ExpectVerdict(test, is_valid,
                "HloSchedule::CreateFromProto(module.get(), proto).status()");
  if (!is_valid) return;
  test.Say(
      R"(const auto loaded = HloSchedule::CreateFromProto(module.get(), schedule.ToProto().value());
EXPECT_EQ(loaded.value().ToString(), schedule.ToString());)");
}

absl::StatusOr<Sequences> MakeSteps(TestBody& test) {
  test.ParseModule(/*scheduled=*/true);
  test.Include("xla/hlo/ir/hlo_schedule.h");
  // The module's own would follow some edits by itself.
  test.Say(
      "HloSchedule schedule = module->schedule();\nmodule->clear_schedule();");
  Sequences sequences = ListedSequences(test.test_case().module);
  for (const Step& step : test.test_case().steps) {
    if (step.verb == Verb::kUpdate) CheckUpdate(test, /*is_last=*/false);
    HLOFUZZ_RETURN_IF_ERROR(MakeStep(test, step, sequences));
  }
  return sequences;
}

}  // namespace

absl::Status WriteScheduleVerifyTest(TestBody& test) {
  HLOFUZZ_ASSIGN_OR_RETURN(const Sequences sequences, MakeSteps(test));
  ExpectVerdict(
      test, !reference::FindScheduleFault(test.editor().module(), sequences),
      "schedule.Verify()");
  if (test.Checks({"misprints-schedule"})) ExpectText(test, sequences);
  return absl::OkStatus();
}

absl::Status WriteScheduleUpdateTest(TestBody& test) {
  HLOFUZZ_RETURN_IF_ERROR(MakeSteps(test).status());
  CheckUpdate(test, /*is_last=*/true);
  return absl::OkStatus();
}

absl::Status WriteScheduleProtoTest(TestBody& test) {
  HLOFUZZ_ASSIGN_OR_RETURN(const Sequences sequences, MakeSteps(test));
  const Module& module = test.editor().module();
  CheckProto(test, !reference::FindScheduleFault(module, sequences),
             std::ranges::any_of(sequences, [&](const auto& entry) {
               return !module.HasComputation(entry.first);
             }));
  return absl::OkStatus();
}

}  // namespace hlofuzz
