// No test here reads a clock: the releases make their costs up.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "hlo/text/format.h"
#include "models/arguments.h"
#include "timing/releases/rounds.h"
#include "timing/releases/shares.h"
#include "timing/releases/slowdown.h"

namespace hlofuzz::timing {
namespace {

// Each instruction is a kernel that takes a millisecond, but for a cosine.
class MadeUpProgram : public LoadedProgram {
 public:
  MadeUpProgram(const Module& module, double cosine_seconds, std::string& log,
                char name)
      : log_(log), name_(name) {
    for (const Instruction& instruction : module.instructions)
      profile_.kernels[instruction.opcode + "." + instruction.name] =
          instruction.opcode == "cosine" ? cosine_seconds : 1e-3;
  }

  absl::StatusOr<std::vector<Computed>> Run(
      absl::Span<const PackedArray>) const override {
    return Skip("it isn't run");
  }
  absl::StatusOr<Costs> Measure(const std::string&,
                                absl::Duration) const override {
    log_ += name_;
    double seconds = 0;
    for (const auto& [kernel, share] : profile_.kernels) seconds += share;
    // The machine is busy during the second call.
    return Costs{{{0.5, 0.5}}, {{seconds, seconds}, {seconds, 9}}, 100, 1};
  }
  absl::StatusOr<Profile> Trace(const std::string&) const override {
    return profile_;
  }

 private:
  Profile profile_;
  std::string& log_;
  char name_;
};

class MadeUpFrontEnd : public FrontEnd {
 public:
  MadeUpFrontEnd(char name, double cosine_seconds, std::string& log)
      : name_(name), cosine_seconds_(cosine_seconds), log_(log) {}

  void SetDeadline(absl::Time) const override {}
  absl::StatusOr<Module> ReadStableHlo(absl::string_view,
                                       const std::string&) const override {
    return Skip("it has no reader");
  }
  absl::StatusOr<std::vector<PackedArray>> ReadNpz(
      const std::string&, absl::Span<const ArrayShape>) const override {
    return Skip("it has no reader");
  }
  absl::StatusOr<std::unique_ptr<LoadedProgram>> Load(
      const Module& module, const RunOptions&) const override {
    return std::make_unique<MadeUpProgram>(module, cosine_seconds_, log_,
                                           name_);
  }

 private:
  char name_;
  double cosine_seconds_;
  std::string& log_;
};

struct MadeUpRelease : Subject {
  MadeUpRelease(const char* name, double cosine_seconds, std::string& log)
      : Subject({.name = name, .description = name}),
        front_end(name[0], cosine_seconds, log) {
    Offer<FrontEnd>(front_end);
  }

  MadeUpFrontEnd front_end;
};

class Releases : public ::testing::Test {
 protected:
  static models::Invocation Invocation() {
    const models::Program program = models::Program::Of(ReadText(R"(e {
      p = f32[64] parameter(0)
      a = f32[64] tanh(p)
      b = f32[64] cosine(a)
      c = f32[64] exponential(p)
      d = f32[64] add(b, c)
      ROOT n = f32[64] negate(d)
    })")
                                                            .value(),
                                                        "")
                                        .value();
    return {program,
            models::DrawArguments(program.module, models::Style::kUsual, 0)};
  }
  RoundsPlan Against(const Subject& other) const {
    return {.sides = {&old_, &other},
            .rounds = 5,
            .on_progress = [](absl::string_view) {}};
  }

  std::string log_;
  MadeUpRelease old_ = {"old", 1e-3, log_};
  MadeUpRelease same_ = {"new", 1e-3, log_};
  MadeUpRelease slower_ = {"new", 3e-3, log_};
};

TEST_F(Releases, TakeTurnsAndPassIfTheyAreAlike) {
  Rounds rounds(Against(same_));
  ASSERT_TRUE(rounds.Add("p", Invocation()).ok());
  ASSERT_TRUE(rounds.Run().ok());
  EXPECT_EQ(log_, "noonnoonno");
  EXPECT_EQ(rounds.Compare().verdict(), Comparison::Verdict::kPass);
}

TEST_F(Releases, ASlowdownGetsMoreRoundsAndNamesItsKernel) {
  Rounds rounds(Against(slower_));
  ASSERT_TRUE(rounds.Add("p", Invocation()).ok());
  ASSERT_TRUE(rounds.Run().ok());
  EXPECT_EQ(log_.size(), 30);
  const std::vector<Change> changes = rounds.Compare().changes;
  ASSERT_EQ(changes.size(), 2);
  EXPECT_EQ(changes[0].time, Change::Time::kSame);
  EXPECT_EQ(changes[1].name, "run/jaxlib/p/real_time");
  EXPECT_EQ(changes[1].time, Change::Time::kSlower);
  EXPECT_EQ(rounds.Explain(changes[1].name).value(),
            "  kernel cosine: 1.00 ms -> 3.00 ms\n");
}

TEST_F(Releases, WhatIsWrongIsNotTimedAndFailsTheGate) {
  Rounds rounds(Against(same_));
  ASSERT_TRUE(rounds.Add("p", Invocation(), {"", "it is wrong"}).ok());
  ASSERT_TRUE(rounds.Run().ok());
  EXPECT_EQ(log_, "ooooo");
  EXPECT_EQ(rounds.Compare().verdict(), Comparison::Verdict::kRegression);
}

TEST_F(Releases, AReductionKeepsTheSlowdown) {
  const auto reduce = [&](const Subject& other) {
    return ReduceSlowdown(Against(other), Invocation(), absl::InfiniteFuture(),
                          [](const Slowdown&) {});
  };
  const Slowdown reduced = reduce(slower_).value();
  EXPECT_EQ(reduced.figure, "run time");
  EXPECT_LE(reduced.program.module.InstructionCount(), 3);
  EXPECT_THAT(WriteText(reduced.program.module),
              ::testing::HasSubstr("cosine("));
  EXPECT_THAT(std::string(reduce(same_).status().message()),
              ::testing::HasSubstr("nothing to reduce"));
}

TEST(Shares, ANewKernelIsShownWithTheOneThatItReplaces) {
  EXPECT_EQ(
      DescribeGrowth("kernel",
                     ByKindOfKernel({{"dot.1", 1}, {"dot.2", 1}, {"a-b", 5}}),
                     ByKindOfKernel({{"library", 6}, {"a_b.7", 5.1}})),
      "  kernel library: none -> 6.00 s\n  kernel dot: 2.00 s -> none\n");
  EXPECT_EQ(DescribeGrowth("kernel", {{"a", 2}}, {{"b", 1}}), "");
}

TEST(Gate, MemoryThatVariesMustStandOut) {
  const auto is_flagged = [](std::vector<double> after) {
    const std::vector<double> times(6, 1);
    return Compare({"", {{"a", {times, {90, 100, 100, 100, 120, 130}}}}},
                   {"", {{"a", {times, std::move(after)}}}}, {})
        .changes[0]
        .takes_more_memory;
  };
  EXPECT_FALSE(is_flagged({90, 100, 110, 110, 120, 130}));
  EXPECT_TRUE(is_flagged({131, 140, 140, 150, 150, 160}));
  EXPECT_TRUE(is_flagged({110}));
}

}  // namespace
}  // namespace hlofuzz::timing
