// No test here depends on how long anything takes.

#include <set>

#include "tests/cli_fixture.h"

namespace hlofuzz {
namespace {

// Google Benchmark 1.7 takes no unit, and later ones only warn of its absence.
constexpr char kOnce[] = " --benchmark_min_time=0.000001 ";

std::string ReportWithTime(int time, int repetitions = 9) {
  Json runs = Json::array();
  for (int i = 0; i < repetitions; ++i)
    runs.push_back({{"name", "a"}, {"cpu_time", time + i}, {"real_time", 1}});
  return Json{{"benchmarks", runs}}.dump();
}

std::string BenchLine(const std::string& program, absl::string_view arguments) {
  return absl::StrCat(program, " bench ", arguments);
}

TEST_F(Cli, BenchChecksAndMeasuresEveryOperationOnEveryShape) {
  ASSERT_EQ(
      Shell(BenchLine(Program("hlofuzz"), "--benchmark_filter='/1000$' --out " +
                                              Path("json") + kOnce)),
      0)
      << output_;
  std::set<std::string> names;
  for (const Json& run : json_["benchmarks"]) {
    names.insert(run["name"].get<std::string>());
    EXPECT_TRUE(run.contains("max_bytes_used")) << run;
  }
  EXPECT_EQ(names.size(), kHasXla ? 4 * 17 + 2 : 4 * 9);
  EXPECT_TRUE(names.contains("domain-remove/native/transformer/1000"));
  EXPECT_EQ(output_.find("native against xla") != std::string::npos, kHasXla);
}

TEST_F(Cli, BenchMeasuresAUsersModuleAndKeepsOldResultsOnAMistake) {
  const std::string module =
      Write("my é.txt",
            "e {\r\n p = f32[] parameter(0)\r\n ROOT n = f32[] negate(p)\r\n}");
  ASSERT_EQ(
      Shell(BenchLine(Program("hlofuzz"), module + " --subject native --out " +
                                              Path("json") + kOnce)),
      0)
      << output_;
  EXPECT_EQ(json_["benchmarks"][0]["name"],
            "reachability-build/native/my___/2");
  const std::string out = Write("old", "kept");
  for (const char* mistake :
       {"--benchmark_filter=nothing", "--benchmark_nonsense", "missing.hlo",
        "--against no-such-ref"}) {
    EXPECT_EQ(
        Shell(BenchLine(Program("hlofuzz"), "--out " + out + " " + mistake)), 2)
        << output_;
    EXPECT_EQ(ReadFile(scratch_ / "old").value(), "kept");
  }
}

TEST_F(Cli, BenchCompareGivesItsVerdictAsTheExitStatus) {
  const auto compare = [&](const std::string& report, const char* flags = "") {
    return Shell(
        BenchLine(Program("hlofuzz"),
                  absl::StrCat("compare ", Write("old", ReportWithTime(1000)),
                               " ", Write("new", report), flags)));
  };
  EXPECT_EQ(compare(ReportWithTime(1001)), 0) << output_;
  EXPECT_EQ(compare(ReportWithTime(1200)), 1);
  EXPECT_THAT(output_, HasSubstr("+19.9%"));
  EXPECT_EQ(compare(ReportWithTime(1200), " --threshold 25%"), 0);
  EXPECT_EQ(compare(ReportWithTime(1200), " --metric real_time"), 0);
  EXPECT_EQ(compare(ReportWithTime(1200, 1)), 2);
  EXPECT_THAT(output_, HasSubstr("too few repetitions"));
  EXPECT_EQ(compare(ReportWithTime(1000, 0)), 1);
  EXPECT_EQ(compare(""), 2);
}

TEST_F(Cli, BenchAgainstTakesTurnsAndSeesWhatTheBaselineLacks) {
  const std::string baseline =
      Write("baseline",
            absl::StrCat("#!/bin/sh\nexec ", Program("hlofuzz-bench"),
                         " \"$@\" --benchmark_filter='verify.*chain/1000$'\n"));
  ASSERT_EQ(Shell("chmod +x " + baseline), 0);
  EXPECT_EQ(
      Shell(BenchLine(
          Program("hlofuzz"),
          absl::StrCat("--against ", baseline, kOnce,
                       "--benchmark_filter='schedule.*chain/1000$'",
                       " --benchmark_repetitions=4 --threshold inf --out ",
                       Path("json")))),
      0)
      << output_;
  EXPECT_EQ(json_["benchmarks"].size(), 8);
  EXPECT_THAT(output_, HasSubstr(" new\n"));
}

TEST_F(Cli, BenchGrowthScalesTheFamiliesThatItIsAskedFor) {
  const std::string growth =
      BenchLine(Program("hlofuzz"), "--growth --subject native ");
  ASSERT_EQ(Shell(absl::StrCat("cd ", Path("."), " && ", growth,
                               "--benchmark_filter='text-parse.*/wide$' --out "
                               "g.json && mv g.json json")),
            0)
      << output_;
  EXPECT_THAT(output_, HasSubstr("of 1 benchmark"));
  EXPECT_EQ(json_["benchmarks"][2]["name"], "text-parse/native/wide/200");
  EXPECT_EQ(Shell(growth + "--benchmark_filter=nothing"), 2) << output_;
}

TEST_F(Cli, BenchThroughputSetsTheHarnessAgainstItsBareLoop) {
  ASSERT_EQ(
      Shell(BenchLine(Program("hlofuzz"),
                      absl::StrCat("--throughput --subject native", kOnce,
                                   "--benchmark_filter='harness-(bare|one)'"))),
      0)
      << output_;
  EXPECT_THAT(output_.substr(output_.find("against the bare loop")),
              HasSubstr("harness-one-job/native/generated/2000 "));
}

TEST_F(Cli, BenchHistoryShowsTheCommitOfAStep) {
  int commit = 0;
  for (int time : {1000, 1000, 2000, 2000}) {
    ASSERT_EQ(Shell(BenchLine(
                  Program("hlofuzz"),
                  absl::StrCat("history ", Path("history"),
                               " --machine m --commit c", ++commit, " --add ",
                               Write("run", ReportWithTime(time))))),
              0)
        << output_;
  }
  EXPECT_THAT(output_, AllOf(HasSubstr("a on m: time +99.6% at c3"),
                             HasSubstr("1 step in 4 runs")));
}

}  // namespace
}  // namespace hlofuzz
