// Searching jaxlib: with libFuzzer, and each night on its newest release.

#include "subject/signals.h"
#include "tests/jax/fixture.h"

namespace hlofuzz {
namespace {

using ::testing::Contains;

TEST(Signals, SayWhatEachPassDidAndWhichKernelsAreLeft) {
  const auto module = [](const char* line) {
    return absl::StrCat(
        "f { q = f32[99] parameter(0) ROOT n = f32[99] negate(q) }\n",
        "ENTRY e { p = f32[99] parameter(0) ROOT r = f32[99] ", line, " }");
  };
  const std::vector<std::string> signals =
      SignalsOf({{"import", "", module("subtract(p, p)")},
                 {"idle", "", module("subtract(p, p)")},
                 {"fuser", "", module("fusion(p), kind=kLoop, calls=f")}});
  for (const char* signal :
       {"fuser turns subtract into fusion", "kernel kLoop has f32 negate",
        "kernel kLoop gives f32 negate of size 1"})
    EXPECT_THAT(signals, Contains(signal));
  EXPECT_THAT(signals, Not(Contains(HasSubstr("idle"))));
  EXPECT_EQ(SignalOfError("no operand 12 in %x"),
            SignalOfError("no operand 7 in %y"));
}

TEST_F(Jaxlib, FuzzKeepsTheInputsThatGiveNewSignals) {
  if (!kHasXla) GTEST_SKIP() << "this build may have no libFuzzer";
  // Another processor may bring out a defect that isn't listed.
  ASSERT_LE(Hlofuzz("fuzz compile-passes --seed 1 --cases 40"), 1) << output_;
  ASSERT_EQ(json_["targets"].size(), 1);
  EXPECT_EQ(json_["targets"][0]["subject"], "jaxlib");
  EXPECT_GT(json_["targets"][0]["edges"], 100);
  const auto inputs =
      ListFiles(scratch_ / "out/corpus/compile-passes/jaxlib").value();
  ASSERT_GT(inputs.size(), 10);
  EXPECT_EQ(Hlofuzz("replay " + ShellQuote(inputs[0])), 0) << output_;

  fs::rename(scratch_ / "out", scratch_ / "campaign");
  fs::create_directories(scratch_ / "kept");
  ASSERT_LE(
      Hlofuzz(absl::StrCat(
          "corpus merge ", Path("campaign/corpus"), " --corpus ", Path("kept"),
          " --python ", PythonOf(kPinnedJaxlib), " --property compile-passes")),
      1)
      << output_;
  EXPECT_GT(
      ListFiles(scratch_ / "kept/seeds/compile-passes/jaxlib").value().size(),
      5);
}

TEST_F(Jaxlib, FuzzFindsAndReducesWhatAnOldReleaseGetsWrong) {
  if (!kHasXla) GTEST_SKIP() << "this build may have no libFuzzer";
  ASSERT_EQ(Hlofuzz("fuzz partition-passes --subject jaxlib@0.10.2 --no-known "
                    "--fail-fast "
                    "--seed 1 --cases 2000"),
            1)
      << output_;
  EXPECT_EQ(json_["findings"][0]["release"], "0.10.2");
  EXPECT_EQ(Shell(PrintedReplayCommand()), 1) << output_;
}

TEST_F(Jaxlib, FuzzHoldsItsDriverToTheCaseTimeout) {
  if (!kHasXla) GTEST_SKIP() << "this build may have no libFuzzer";
  Hlofuzz(
      "fuzz compile-passes --seed 1 --cases 3 --case-timeout 1us --fail-fast");
  EXPECT_THAT(output_, HasSubstr("hang"));
}

TEST_F(Jaxlib, ANightReportsWhatTheNewestReleaseHasFixed) {
  const std::string entry =
      ReadFile("corpus/known/jaxlib-evaluator-leading-zeros.hlo").value();
  const auto night = [&](const char* out) {
    return Shell(absl::StrCat(
        "HLOFUZZ=", Program("hlofuzz"), " HLOFUZZ_RELEASE=", kPinnedJaxlib,
        " ci/test-newest-jaxlib ", Path(out), " --corpus ", Path("corpus"),
        " --property compile-passes --seed 1 --cases 2"));
  };
  Write("corpus/known/a.hlo",
        absl::StrReplaceAll(entry, {{"// not-in:", "// note:"}}));
  EXPECT_EQ(night("news"), 0) << output_;
  EXPECT_THAT(output_, HasSubstr("1 fixed in this release"));
  EXPECT_THAT(
      Read("news/summary.md"),
      HasSubstr("Fixed in this release:** `jaxlib-evaluator-leading-zeros`"));

  Write("corpus/known/a.hlo", entry);
  EXPECT_EQ(night("old-news"), 0) << output_;
  EXPECT_THAT(Read("old-news/summary.md"), Not(HasSubstr("Fixed")));
}

}  // namespace
}  // namespace hlofuzz
