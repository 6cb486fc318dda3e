#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "absl/strings/str_format.h"
#include "base/files.h"
#include "base/folders.h"
#include "timing/statistics.h"
#include "timing/tables.h"

namespace hlofuzz::timing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using enum Comparison::Verdict;

std::vector<double> Ramp(int count, double first, double step = 1) {
  std::vector<double> values(count);
  for (int i = 0; i < count; ++i) values[i] = first + i * step;
  return values;
}

Comparison::Verdict Judge(const Series& before, const Series& after) {
  return Compare({"", {{"a", before}}}, {"", {{"a", after}}}, {}).verdict();
}

TEST(MannWhitney, CountsTheOrdersThatRankSoHigh) {
  EXPECT_DOUBLE_EQ(ChanceOfRankingSoHigh({1, 2, 3}, {4, 5, 6}), 1.0 / 20);
  EXPECT_DOUBLE_EQ(ChanceOfRankingSoHigh({1, 2, 4}, {3, 5, 6}), 2.0 / 20);
  EXPECT_DOUBLE_EQ(ChanceOfRankingSoHigh({4, 5, 6}, {1, 2, 3}), 1);
  // Of the six pairs from 1, 2, 2, 3, two hold a 2 and the 3.
  EXPECT_DOUBLE_EQ(ChanceOfRankingSoHigh({1, 2}, {2, 3}), 2.0 / 6);
  EXPECT_DOUBLE_EQ(ChanceOfRankingSoHigh(Ramp(60, 7, 0), Ramp(60, 7, 0)), 1);
  EXPECT_DOUBLE_EQ(LeastChance(3, 3), 1.0 / 20);
}

TEST(MannWhitney, TheApproximationContinuesTheExactTest) {
  const double exact = ChanceOfRankingSoHigh(Ramp(50, 0), Ramp(50, 5.5));
  EXPECT_NEAR(ChanceOfRankingSoHigh(Ramp(51, 0), Ramp(51, 5.5)), exact,
              exact / 20);
}

TEST(Holm, LoosensTheBoundStepByStepAndStopsAtTheFirstMiss) {
  EXPECT_THAT(Significant({0.04, 0.01, 0.02}, 0.05),
              ElementsAre(true, true, true));
  EXPECT_THAT(Significant({0.04, 0.01, 0.03}, 0.05),
              ElementsAre(false, true, false));
}

TEST(Gate, NeedsSignificanceAndSize) {
  const Series base = {Ramp(9, 1000)};
  EXPECT_EQ(Judge(base, {Ramp(9, 1200)}), kRegression);
  EXPECT_EQ(Judge(base, {Ramp(9, 1050)}), kPass);
  EXPECT_EQ(Judge(base, {Ramp(9, 500)}), kPass);
  EXPECT_EQ(Judge(base, {Ramp(9, 400, 200)}), kPass);
  EXPECT_EQ(Judge({Ramp(3, 1000)}, {Ramp(3, 2000)}), kNone);
  EXPECT_EQ(Judge({}, {}), kNone);
  EXPECT_EQ(Compare({}, {}, {}).verdict(), kNone);
}

TEST(Gate, FailsOnMemoryAndOnWhatWentMissing) {
  const Series base = {Ramp(9, 1000), {100}};
  EXPECT_EQ(Judge(base, {Ramp(9, 1000), {104}}), kPass);
  EXPECT_EQ(Judge(base, {Ramp(9, 1000), {106}}), kRegression);
  EXPECT_EQ(Judge(base, {.error = "wrong"}), kRegression);
  const Measurements one = {"", {{"a", base}}};
  const Measurements two = {"", {{"a", base}, {"b", base}}};
  EXPECT_EQ(Compare(one, two, {}).verdict(), kPass);
  EXPECT_THAT(DescribeComparison(Compare(two, one, {})),
              HasSubstr("MISSING\n\n1 regression in 2"));
}

TEST(Gate, ManyNoisyBenchmarksRaiseFewAlarmsAndHideNoSlowdown) {
  std::mt19937 random(1);
  const auto draw = [&](double scale) {
    Series series;
    while (series.nanoseconds.size() < 10)
      series.nanoseconds.push_back(scale * (1000 + random() % 700));
    return series;
  };
  int alarms = 0;
  for (int trial = 0; trial < 20; ++trial) {
    Measurements before;
    Measurements after;
    for (int i = 0; i < 100; ++i) {
      before.by_name[absl::StrCat(i)] = draw(1);
      after.by_name[absl::StrCat(i)] = draw(1);
    }
    alarms += Compare(before, after, {}).verdict() != kPass;
    after.by_name["7"] = draw(2);
    EXPECT_EQ(Compare(before, after, {}).verdict(), kRegression);
  }
  EXPECT_LE(alarms, 3);
}

TEST(Measurements, ReadsWhatGoogleBenchmarkWrites) {
  const Measurements read =
      ReadMeasurements(
          "\xef\xbb\xbf"
          R"({"context": {"host_name": "h"}, "benchmarks": [
    {"name": "a \"NaN[", "run_type": "iteration", "cpu_time": 2, "real_time": 3, "time_unit": "us", "rate": -NaN},
    {"name": "b/real_time", "cpu_time": 2, "real_time": 3, "time_unit": "ms", "max_bytes_used": 9},
    {"name": "b/real_time_mean", "cpu_time": 2, "real_time": 3},
    {"name": "c_cv", "run_name": "c", "run_type": "aggregate", "cpu_time": Infinity},
    {"name": "d_BigO", "run_name": "d", "run_type": "aggregate", "big_o": "N"},
    {"name": "e", "run_type": "iteration", "skipped": true, "skip_message": "no GPU"}]})",
          "f")
          .value();
  EXPECT_EQ(read.machine, "h");
  EXPECT_EQ(read.by_name.size(), 4);
  EXPECT_THAT(read.by_name.at("a \"NaN[").nanoseconds, ElementsAre(2e3));
  EXPECT_THAT(read.by_name.at("b/real_time").nanoseconds, ElementsAre(3e6));
  EXPECT_THAT(read.by_name.at("b/real_time").peak_bytes, ElementsAre(9));
  EXPECT_THAT(read.by_name.at("c").nanoseconds, ElementsAre());
  EXPECT_EQ(read.by_name.at("e").error, "no GPU");
}

TEST(Measurements, NamesThePlaceAndCauseOfAMistake) {
  const auto error = [](const std::string& text) {
    return std::string(ReadMeasurements(text, "f").status().message());
  };
  EXPECT_THAT(
      error("{\n\"benchmarks\": ["),
      HasSubstr("f: not Google Benchmark's JSON: parse error at line 2"));
  EXPECT_THAT(error("[1]"), HasSubstr("no list"));
  EXPECT_THAT(error(std::string(100'000, '[')), HasSubstr("nests over 64"));
  EXPECT_EQ(error(R"({"benchmarks": [{"name": "a"}]})"),
            "f: benchmark 1: key 'cpu_time' not found");
  EXPECT_THAT(error(R"({"benchmarks": [{"name": "a", "cpu_time": -1}]})"),
              HasSubstr("negative"));
}

HistoryEntry EntryOf(int commit, const char* machine, double time) {
  return {absl::StrCat("c", commit), "d", {machine, {{"a", {{time}, {64}}}}}};
}

TEST(History, FindsStepsButNeitherSpikesNorChangesOfMachine) {
  std::vector<HistoryEntry> history;
  for (double time : {100, 102, 190, 99, 101, 130, 131, 129, 130, 65}) {
    history.push_back(EntryOf(history.size(), "x", time));
    history.push_back(EntryOf(history.size(), "y", 500));
  }
  EXPECT_EQ(DescribeHistory(history, FindSteps(history, {})),
            "a on x: time +28.7% at c10 (d), after c8\n"
            "a on x: time -50.0% at c18 (d), after c16; seen once so far\n"
            "2 steps in 20 runs.\n");
}

TEST(History, OnlyGrowsAndRefusesWhatItCannotRead) {
  const ScratchFolder folder = ScratchFolder::Create().value();
  const std::string path = folder.path() / "history.jsonl";
  const std::string version_one =
      "\xef\xbb\xbf\r\n"
      R"({"version":1,"commit":"c","date":"d","machine":"m","benchmarks":{"a":{"nanoseconds":[5],"peak_bytes":[]}}})";
  ASSERT_TRUE(WriteFileAtomically(path, version_one).ok());
  ASSERT_TRUE(AppendToHistory(path, EntryOf(1, "m", 7)).ok());
  const std::string text = ReadFile(path).value();
  EXPECT_TRUE(text.starts_with(version_one));
  const auto history = ReadHistory(text, path).value();
  ASSERT_EQ(history.size(), 2);
  EXPECT_THAT(history[0].measurements.by_name.at("a").nanoseconds,
              ElementsAre(5));
  EXPECT_THAT(history[1].measurements.by_name.at("a").peak_bytes,
              ElementsAre(64));

  const std::string newer = text + "{\"version\":2}\n";
  ASSERT_TRUE(WriteFileAtomically(path, newer).ok());
  EXPECT_THAT(AppendToHistory(path, EntryOf(2, "m", 7)).ToString(),
              HasSubstr(":4: not a line of a history: it has version 2"));
  EXPECT_EQ(ReadFile(path).value(), newer);
}

}  // namespace
}  // namespace hlofuzz::timing
