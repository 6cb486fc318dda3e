#include <numeric>

#include "hlo/testing.h"
#include "native/computation_tracker.h"
#include "native/tracker_testing.h"

namespace hlofuzz::native {
namespace {

using Handle = ComputationTracker::Handle;

std::string Built(const ComputationTracker& tracker, Handle handle,
                  bool include_unused_parameters = true) {
  const int64_t version = tracker.Resolve(handle)->log_size();
  return WriteText(
      tracker.BuildHloModule(handle, version, include_unused_parameters)
          .value());
}

TEST(Tracker, BuildsOneComputationForEachPinnedVersion) {
  ComputationTracker tracker;
  const Handle f = tracker.NewComputation("f");
  const Handle main = tracker.NewComputation("main");
  EXPECT_EQ(std::pair(f, main), std::pair(Handle{1}, Handle{2}));
  for (const auto& [handle, operation] :
       {std::pair{f, Operation("parameter")},
        {main, Operation("parameter")},
        {main, Operation("parameter")},
        {main, Operation("call", {1}, {f})},
        {f, Operation("negate", {0})},
        {main, Operation("call", {2}, {f})}}) {
    ASSERT_EQ(ErrorOf(tracker.Append(handle, operation)), "no error");
  }
  EXPECT_EQ(Built(tracker, main, /*include_unused_parameters=*/false),
            R"(HloModule main_module
f.0 {
  ROOT parameter.0 = f32[] parameter(0)
}
f.1 {
  parameter.1 = f32[] parameter(0)
  ROOT negate.2 = f32[] negate(parameter.1)
}
ENTRY main.2 {
  parameter.3 = f32[] parameter(0)
  call.4 = f32[] call(parameter.3), to_apply=f.0
  ROOT call.5 = f32[] call(call.4), to_apply=f.1
}
)");
  const Handle copy =
      tracker.LoadSessionModule(tracker.SnapshotComputation(main).value())
          .value();
  EXPECT_EQ(copy, 3);
  EXPECT_EQ(Built(tracker, copy), Built(tracker, main));
}

TEST(Tracker, ErrorsNameTheCause) {
  ComputationTracker tracker;
  EXPECT_TRUE(absl::IsNotFound(tracker.Resolve(1).status()));
  const Handle f = tracker.NewComputation("f");
  ASSERT_TRUE(tracker.Append(f, Operation("parameter")).ok());
  EXPECT_EQ(ErrorOf(tracker.Append(f, Operation("call", {0}, {f}))),
            "computation 1 would call itself");

  session::SessionModule snapshot = tracker.SnapshotComputation(f).value();
  session::Operation& call = *snapshot.mutable_entry()->add_log();
  call = Operation("call", {0}, {7});
  EXPECT_EQ(ErrorOf(tracker.LoadSessionModule(snapshot)),
            "computation 1, operation 1: the snapshot has no computation 7");
  call.mutable_callees(0)->set_handle(f);
  call.mutable_callees(0)->set_version(3);
  EXPECT_EQ(ErrorOf(tracker.LoadSessionModule(snapshot)),
            "computation 1, operation 1: computation 1 has no version 3");
  call.mutable_callees(0)->set_version(1);
  EXPECT_EQ(ErrorOf(tracker.LoadSessionModule(snapshot)),
            "the snapshot's computations call in a cycle");
  EXPECT_EQ(tracker.NewComputation("next"), 2);
}

TEST(Tracker, SnapshotsLoadsAndBuildsCallsNested100000Deep) {
  constexpr int kDepth = 100'000;
  ComputationTracker tracker;
  for (int i = 0; i <= kDepth; ++i) {
    ASSERT_TRUE(
        tracker.Append(tracker.NewComputation("f"), Operation("parameter"))
            .ok());
  }
  for (Handle caller = 2; caller <= kDepth + 1; ++caller) {
    ASSERT_TRUE(
        tracker.Append(caller, Operation("call", {0}, {caller - 1})).ok());
  }
  EXPECT_FALSE(tracker.Append(1, Operation("call", {0}, {kDepth + 1})).ok());

  session::SessionModule snapshot;
  ASSERT_TRUE(snapshot.ParseFromString(
      tracker.SnapshotComputation(kDepth + 1)->SerializeAsString()));
  EXPECT_EQ(snapshot.embedded_size(), kDepth);
  const Handle copy = tracker.LoadSessionModule(snapshot).value();
  const std::string text = Built(tracker, copy);
  EXPECT_TRUE(text == Built(tracker, kDepth + 1));
  EXPECT_EQ(Parse(text).computations.size(), kDepth + 1);
}

TEST(Tracker, RefusesAModuleThatItsVersionsMakeTooLarge) {
  ComputationTracker tracker;
  const Handle f = tracker.NewComputation("f");
  const Handle main = tracker.NewComputation("main");
  constexpr int kVersions = 6400;
  for (int i = 0; i < kVersions; ++i) {
    ASSERT_TRUE(tracker.Append(f, Operation("constant")).ok());
    ASSERT_TRUE(tracker.Append(main, Operation("call", {}, {f})).ok());
  }
  EXPECT_EQ(ErrorOf(tracker.BuildHloModule(main, kVersions)),
            "more than the limit of 20000000 instructions");
}

}  // namespace
}  // namespace hlofuzz::native
