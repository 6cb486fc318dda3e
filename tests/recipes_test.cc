// The scripts that the workflows call.

#include "tests/cli_fixture.h"

namespace hlofuzz {
namespace {

class Recipes : public Cli {
 protected:
  // `program` is a shell's command line.
  int Recipe(const std::string& program, const std::string& arguments) {
    const std::string wrapper =
        Write("hlofuzz", "#!/bin/sh\n" + program + "\n");
    fs::permissions(scratch_ / "hlofuzz", fs::perms::owner_all);
    return Shell(absl::StrCat("HLOFUZZ=", wrapper,
                              " HLOFUZZ_CASES=900 GITHUB_STEP_SUMMARY=",
                              Path("summary"), " ci/", arguments));
  }
};

TEST_F(Recipes, AChangeFailsWithItsReportsWritten) {
  // The whole corpus has a test of its own.
  const std::string program = absl::StrCat(
      R"([ "$1" != replay ] || set -- "$@" --subject native corpus/seeds/token-inputs)",
      "\nexec ", Program("faulty_hlofuzz"), R"( "$@")");
  EXPECT_EQ(Recipe(program, "fuzz-change " + Path("green") +
                                " --subject native --property 'token-*'"),
            0)
      << output_;
  EXPECT_THAT(Read("summary"), HasSubstr("hlofuzz passed"));
  const std::string failing =
      "fuzz-change " + Path("red") +
      " --subject delays-new --property schedule-update";
  EXPECT_EQ(Recipe(program, failing), 1) << output_;
  EXPECT_THAT(Read("summary"), HasSubstr("hlofuzz failed: 1 new finding"));
  EXPECT_THAT(Read("red/junit.xml"), HasSubstr("<failure"));
  EXPECT_THAT(Read("red/report.html"), HasSubstr("ENTRY e {"));
  EXPECT_EQ(Recipe(program, failing), 3);
  EXPECT_THAT(output_, HasSubstr("is not empty"));
}

TEST_F(Recipes, ANightKeepsItsInputsForTheNextAndMissesNoShard) {
  if (!kHasXla) GTEST_SKIP() << "this build has no libFuzzer";
  const std::string program = "exec " + Program("hlofuzz") + R"( "$@")";
  const std::string selection =
      " --subject native --property token-inputs,token-core-list";
  const auto shard = [&](const char* part, const char* folder) {
    return Recipe(program, absl::StrCat("fuzz-shard ", part, " ", Path("kept"),
                                        " ", Path(folder), selection,
                                        " --seed 1 --cases 300"));
  };
  const auto merge = [&](const char* folder) {
    return Recipe(program,
                  absl::StrCat("merge-shards ", Path("shards"), " ",
                               Path("kept"), " ", Path(folder), selection));
  };
  ASSERT_EQ(shard("1/2", "shards/1"), 0) << output_;
  EXPECT_EQ(merge("half"), 2) << output_;
  EXPECT_THAT(Read("half/summary.md"),
              HasSubstr("no results of shard 2/2, 2/2 of fuzz"));

  Write("kept/token-core-list/native/from-last-night", "x");
  ASSERT_EQ(shard("2/2", "shards/2"), 0) << output_;
  EXPECT_EQ(Read("shards/2/fuzz/corpus/token-core-list/native/from-last-night"),
            "x");
  EXPECT_EQ(merge("whole"), 0) << output_;
  EXPECT_EQ(Read("kept/token-core-list/native/from-last-night"), "x");
  EXPECT_THAT(
      Read("whole/report.html"),
      AllOf(HasSubstr("over 4 runs"), HasSubstr("native-token-inputs")));
}

TEST_F(Recipes, TheGateFailsOnABenchmarkThatWentMissing) {
  const std::string baseline = Write(
      "baseline",
      absl::StrCat("#!/bin/sh\nexec ", Program("hlofuzz-bench"),
                   " \"$@\" --benchmark_filter='schedule.*chain/1000$'\n"));
  fs::permissions(scratch_ / "baseline", fs::perms::owner_all);
  const auto gate = [&](const char* folder, const char* filter) {
    return Recipe(
        "exec " + Program("hlofuzz") + R"( "$@")",
        absl::StrCat("bench-gate ", baseline, " ", Path(folder),
                     " --benchmark_min_time=0.000001 --benchmark_repetitions=5 "
                     "--threshold inf --benchmark_filter=",
                     filter));
  };
  EXPECT_EQ(gate("same", "'schedule.*chain/1000$'"), 0) << output_;
  EXPECT_EQ(gate("fewer", "'verify.*chain/1000$'"), 1) << output_;
  EXPECT_THAT(Read("summary"), HasSubstr("MISSING"));
}

TEST(ClusterFuzzLite, RunsItsTargetsOnTheSystemThatBuiltThem) {
  const std::string project = ReadFile(".clusterfuzzlite/project.yaml").value();
  const std::string key = "base_os_version: ";
  ASSERT_THAT(project, HasSubstr(key));
  const size_t start = project.find(key) + key.size();
  EXPECT_THAT(
      ReadFile(".clusterfuzzlite/Dockerfile").value(),
      HasSubstr("base-builder:" +
                project.substr(start, project.find('\n', start) - start)));
}

}  // namespace
}  // namespace hlofuzz
