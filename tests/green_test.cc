// A green run has checked something, lost nothing, and says so in a few lines.

#include "absl/strings/str_split.h"
#include "hlo/testing.h"
#include "tests/jax/fixture.h"

namespace hlofuzz {

namespace {

constexpr char kGoodModule[] = R"(HloModule m
ENTRY e {
  p = f32[4] parameter(0)
  ROOT n = f32[4] negate(p)
})";
constexpr char kShortRun[] = " run --subject native --cases 20 ";

void ExpectBrief(const std::string& output) {
  const std::vector<std::string> lines =
      absl::StrSplit(output, '\n', absl::SkipEmpty());
  EXPECT_LE(lines.size(), 20) << output;
  for (const std::string& line : lines) EXPECT_LE(line.size(), 100) << line;
}

class Green : public Cli {
 protected:
  // In the scratch folder, and with no flags but these.
  int Here(const std::string& arguments, const char* program = "hlofuzz") {
    return Shell(absl::StrCat("cd ", Path(""), " && ", Program(program), " ",
                              arguments));
  }

  // Runs commands that may call `marked`, which counts the processes that they
  // have started with `$mark`, and then waits for those to end.
  bool LeavesNoProcess(const std::string& commands) {
    return Shell(absl::StrCat(
               "cd ", Path(""),
               "; mark=\"env MARK=$$.\"; "
               "marked() { grep -ls MARK=$$. /proc/[0-9]*/environ | wc -l; }; ",
               commands,
               "; for i in $(seq 100); do [ $(marked) = 0 ] && exit 0; sleep "
               "0.1; "
               "done; exit 1")) == 0;
  }
};

TEST_F(Green, NoReportReplacesAnInputOrAnotherReport) {
  Write("in.hlo", kGoodModule);
  Write("dumps/a.txt", kGoodModule);
  Write("dumps/b.txt", kGoodModule);
  fs::create_symlink("in.hlo", scratch_ / "link");
  for (const char* arguments :
       {"check in.hlo --json in.hlo", "check in.hlo --junit ./in.hlo",
        "check in.hlo --markdown link", "report --html in.hlo",
        "check --json dumps/*.txt", "check dumps --junit dumps/a.txt",
        "eval in.hlo --json in.hlo", "reduce in.hlo --json in.hlo",
        "list --json in.hlo", "bench --out in.hlo",
        "check in.hlo --json x --junit x"}) {
    EXPECT_EQ(Here(arguments), 2) << arguments;
    EXPECT_THAT(output_, HasSubstr(" would ")) << arguments;
    EXPECT_EQ(Read("in.hlo"), kGoodModule);
    EXPECT_EQ(Read("dumps/a.txt"), kGoodModule);
  }
}

TEST_F(Green, AReproducerTakesAnotherNameThanAnInput) {
  constexpr char kName[] =
      "d/ignores-control-edges-reachability-missing-path.hlo";
  constexpr char kText[] =
      "e {\n a = f32[] constant(1)\n"
      " b = f32[] constant(2), control-predecessors={a}\n}";
  Write(kName, kText);
  EXPECT_EQ(Here("check d --out d --subject ignores-control-edges --property "
                 "reachability-build",
                 "faulty_hlofuzz"),
            1)
      << output_;
  EXPECT_EQ(Read(kName), kText);
  EXPECT_THAT(output_, HasSubstr("missing-path-2.hlo"));
}

TEST_F(Green, ARunThatWasKilledOrDidNotStartReplacesTheLastGreenOne) {
  const std::string files = " --out out --junit junit.xml";
  const std::string program = Program("hlofuzz");
  fs::create_directory(scratch_ / "out");
  for (const std::string& broken :
       {absl::StrCat(program, " run --subject native --time 9m", files,
                     " & until grep -qs finish junit.xml; do sleep 0.1; done; "
                     "kill -9 $!"),
        absl::StrCat(program, " run --subject nothing", files),
        absl::StrCat(program, " run --cases many", files)}) {
    ASSERT_EQ(Here(kShortRun + files), 0);
    ASSERT_EQ(Here("report out --strict --markdown r.md"), 0) << output_;
    Shell("cd " + Path("") + "; " + broken);
    EXPECT_THAT(Read("junit.xml"), HasSubstr("the run didn")) << broken;
    EXPECT_EQ(Here("report out --strict --markdown r.md"), 2) << broken;
    EXPECT_THAT(output_, HasSubstr("the run didn't"));
  }
}

TEST_F(Green, ShardsOfDifferentRunsDoNotMakeOne) {
  for (const char* other : {"--seed 2", "--seed 1 --property 'domain-*'"}) {
    ASSERT_EQ(Here(absl::StrCat(kShortRun, "--shard 1/2 --out a --seed 1")), 0);
    ASSERT_EQ(Here(absl::StrCat(kShortRun, "--shard 2/2 --out b ", other)), 0);
    EXPECT_EQ(Here("report a b --strict --markdown r.md"), 2) << other;
    EXPECT_THAT(output_, HasSubstr("the shards are from different runs"));
  }
}

TEST_F(Green, AnOldShardDoesNotColourALaterRun) {
  ASSERT_EQ(
      Here("run --subject ignores-control-edges --property reachability-build "
           "--seed 1 --cases 400 --shard 1/2 --out out",
           "faulty_hlofuzz"),
      1);
  ASSERT_EQ(Here(absl::StrCat(kShortRun, "--out out")), 0);
  EXPECT_EQ(Here("report out --strict --markdown r.md"), 0) << output_;
}

TEST_F(Green, APassCommandThatWouldDoNothingIsPointedOut) {
  Write("good.hlo", kGoodModule);
  EXPECT_EQ(Here("run --pass-command cat --property 'schedule-*'"), 2);
  EXPECT_THAT(output_, HasSubstr("would never run"));
  EXPECT_EQ(Here("check good.hlo --pass-command cat --cases 2"), 0);
  EXPECT_THAT(output_, HasSubstr("warning: command changed no program"));
}

TEST_F(Green, AWrongPassShowsInACompiledModel) {
  EXPECT_EQ(
      Hlofuzz("check tests/data/jax/*optimizations.txt --cases 1 --seed 1 "
              "--pass-command \"sed 's/ add(/ subtract(/'\""),
      1)
      << output_;
  EXPECT_EQ(json_["findings"][0]["rule"], "wrong-value");
}

TEST_F(Green, AFileWhoseValuesCannotBeJudgedIsNamed) {
  const std::string rest =
      " tests/data/sum_from_one.hlo --pass-command \"sed 's/ negate(/ "
      "copy(/'\"";
  Hlofuzz("check --cases 2" + rest);
  EXPECT_THAT(
      output_,
      HasSubstr("sum_from_one.hlo: values weren't compared: a reduction's"));
  EXPECT_EQ(Hlofuzz("reduce" + rest), 2);
  EXPECT_THAT(output_, HasSubstr("cannot be judged"));
}

TEST(Limits, GrowWithTheBytesOfALiteral) {
  Case test_case = {Parse("e {\n c = f32[4000000] constant({...})\n}")};
  EXPECT_EQ(test_case.Size(), 1);
  test_case.module[0].literal.resize(size_t{64} << 18, '1');
  EXPECT_GT(test_case.Size(), 1 << 18);
}

TEST_F(Green, AReplayCommandCarriesTheLimits) {
  ASSERT_EQ(
      Faulty(
          "run --subject ignores-control-edges --property reachability-build "
          "--seed 1 --cases 400 --case-timeout 7s --memory-limit 999"),
      1);
  EXPECT_THAT(PrintedReplayCommand(),
              HasSubstr("--case-timeout 7s --memory-limit 999"));
  EXPECT_EQ(Shell(PrintedReplayCommand()), 1);
}

TEST_F(Green, WhatACommandStartsEndsWithIt) {
  Write("good.hlo", kGoodModule);
  const std::string start = "$mark " + Program("hlofuzz");
  EXPECT_TRUE(LeavesNoProcess(
      start + " check good.hlo --cases 3 --pass-command 'sleep 777 & cat'"));
  for (const char* arguments :
       {" check good.hlo --pass-command ", " reduce good.hlo --script "}) {
    EXPECT_TRUE(LeavesNoProcess(absl::StrCat(
        "rm -f started; ", start, arguments,
        ShellQuote("sleep 777 & touch " + Path("started") +
                   "; sleep 777; true"),
        " & until [ -e started ]; do sleep 0.1; done; kill -9 $!")))
        << arguments;
  }
}

TEST_F(Green, JsonOnStandardOutputIsAllThatIsThere) {
  ASSERT_EQ(Here(absl::StrCat(kShortRun, "--json - >json")), 0);
  EXPECT_EQ(json_["cases"], 20);
  EXPECT_THAT(output_, HasSubstr("0 new findings"));
  ASSERT_EQ(Here("list --json >json"), 0);
  EXPECT_GT(json_["properties"].size(), 15);
}

TEST_F(Green, QuietShowsOnlyWhatIsNew) {
  ASSERT_EQ(Here(absl::StrCat(kShortRun, "--quiet")), 0);
  EXPECT_EQ(output_, "");
  ASSERT_EQ(
      Here("run --subject ignores-control-edges --property reachability-build "
           "--seed 1 --cases 400 --quiet",
           "faulty_hlofuzz"),
      1);
  EXPECT_THAT(output_, AllOf(HasSubstr("NEW"), HasSubstr(" replay ")));
}

TEST_F(Green, AFlagWithNoEffectIsAcceptedAndNotShown) {
  ASSERT_EQ(Here("eval --help"), 0);
  EXPECT_THAT(output_,
              AllOf(Not(HasSubstr("--cases")), Not(HasSubstr("no effect"))));
  EXPECT_EQ(Here("eval --cases 3 " + Write("good.hlo", kGoodModule)), 0);
}

TEST_F(Jaxlib, AGreenRunAndAGreenCheckReadAtAGlance) {
  PythonOf(kPinnedJaxlib);
  std::vector<std::string> commands = {"run --cases 3000",
                                       "check tests/data/jax --cases 60"};
  if (const std::string more = absl::StrCat(kSharedInputs, "/jax/shard_map");
      IsFolder(more))
    commands.push_back("check --cases 60 " + more);
  for (const std::string& command : commands) {
    EXPECT_EQ(Shell(absl::StrCat(Program("hlofuzz"), " ", command,
                                 " --seed 1 --out ", Path("out"))),
              0);
    ExpectBrief(output_);
  }
}

}  // namespace

}  // namespace hlofuzz
