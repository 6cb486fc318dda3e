// Built with ThreadSanitizer, which fails a test on any race.

#include <gtest/gtest.h>

#include <barrier>
#include <functional>
#include <random>
#include <set>
#include <thread>

#include "hlo/text/format.h"
#include "native/computation_tracker.h"
#include "native/tracker_testing.h"

extern "C" const char* __tsan_default_options() { return "halt_on_error=1"; }

namespace hlofuzz::native {
namespace {

using Handle = ComputationTracker::Handle;

constexpr int kThreads = 4;

void OnEachThread(const std::function<void(int)>& work) {
  std::barrier start(kThreads);
  std::vector<std::jthread> threads;
  for (int i = 0; i < kThreads; ++i) {
    threads.emplace_back([&, i] {
      start.arrive_and_wait();
      work(i);
    });
  }
}

TEST(Threads, ARaceIsNoticed) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  static volatile int shared = 0;
  EXPECT_DEATH(OnEachThread([](int) {
                 for (int i = 0; i < 100'000; ++i) shared = shared + 1;
               }),
               "data race");
}

// Whatever the interleaving, each call must act at one moment.
TEST(Threads, ShareOneTracker) {
  constexpr int kRounds = 150;
  constexpr Handle kShared = 3;
  ComputationTracker tracker;
  for (Handle handle = 1; handle <= kShared; ++handle) {
    tracker.Append(tracker.NewComputation("shared"), Operation("parameter"))
        .value();
  }
  // What each thread was given.
  std::vector<std::vector<Handle>> handles(kThreads);
  std::vector<std::vector<std::pair<Handle, int64_t>>> positions(kThreads);
  OnEachThread([&](int thread) {
    std::minstd_rand random(thread + 1);
    for (int round = 0; round < kRounds; ++round) {
      const Handle shared = 1 + random() % kShared;
      positions[thread].emplace_back(
          shared, tracker.Append(shared, Operation("negate", {0})).value());

      const Handle own =
          handles[thread].emplace_back(tracker.NewComputation("own"));
      tracker.Append(own, Operation("parameter")).value();
      tracker.Append(own, Operation("call", {0}, {shared})).value();
      EXPECT_GT(tracker.Resolve(own)->log(1).callees(0).version(),
                positions[thread].back().second);
      if (round % 5 != 0) continue;

      const Handle copy =
          tracker.LoadSessionModule(tracker.SnapshotComputation(own).value())
              .value();
      handles[thread].insert(
          handles[thread].end(),
          {copy, tracker.Resolve(copy)->log(1).callees(0).handle()});
      EXPECT_EQ(WriteText(tracker.BuildHloModule(copy, 2).value()),
                WriteText(tracker.BuildHloModule(own, 2).value()));
    }
  });

  std::set<Handle> all_handles;
  std::set<std::pair<Handle, int64_t>> all_positions;
  for (int thread = 0; thread < kThreads; ++thread) {
    all_handles.insert(handles[thread].begin(), handles[thread].end());
    all_positions.insert(positions[thread].begin(), positions[thread].end());
  }
  EXPECT_EQ(all_handles.size(), kThreads * handles[0].size());
  EXPECT_EQ(*all_handles.rbegin(), kShared + all_handles.size());
  EXPECT_EQ(all_positions.size(), kThreads * kRounds);
}

TEST(Threads, CannotCloseACycleBetweenThem) {
  for (int round = 0; round < 100; ++round) {
    ComputationTracker tracker;
    for (int i = 0; i < kThreads; ++i) {
      tracker.Append(tracker.NewComputation("f"), Operation("parameter"))
          .value();
    }
    std::atomic<int> refused = 0;
    OnEachThread([&](int i) {
      refused +=
          !tracker
               .Append(i + 1, Operation("call", {0}, {(i + 1) % kThreads + 1}))
               .ok();
    });
    EXPECT_EQ(refused, 1);
  }
}

}  // namespace
}  // namespace hlofuzz::native
