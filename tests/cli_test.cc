// The commands run, check, replay and list.

#include "absl/strings/str_split.h"
#include "tests/cli_fixture.h"

namespace hlofuzz {
namespace {

constexpr char kGraphProperties[] =
    "--property 'reachability-*,schedule-*,domain-*'";

TEST_F(Cli, NativeIsClean) {
  EXPECT_EQ(Hlofuzz("run --subject native --seed 7 --cases 10500"), 0)
      << output_;
  EXPECT_EQ(json_["version"], 1);
  EXPECT_EQ(json_["seed"], 7);
  EXPECT_EQ(json_["cases"], 10500);
  EXPECT_EQ(json_["properties"]["domain-remove"]["native"], 656);
  EXPECT_EQ(json_["properties"]["session-load"]["native"], 328);
  EXPECT_THAT(output_,
              AllOf(HasSubstr("diamonds"), HasSubstr("0 new findings")));
  EXPECT_FALSE(fs::exists(scratch_ / "out"));
}

TEST_F(Cli, BadUsageExitsWith2) {
  for (const char* arguments :
       {"run --subject nope", "run --property nope", "run --time soon",
        "run --cases 0", "run --seed -1", "run --jobs 0",
        "run --corpus nowhere",
        "run --subject native --property builder-import",
        "check tests/data/jax --property proto-load", "check",
        "check nowhere.hlo", "replay nowhere.hlo", "nope"}) {
    EXPECT_EQ(Hlofuzz(arguments), 2) << arguments;
  }
  EXPECT_EQ(Shell(Program("hlofuzz")), 2);
  EXPECT_EQ(Shell(Program("hlofuzz") + " run --help"), 0);
}

TEST_F(Cli, CheckingNothingIsNoSuccess) {
  EXPECT_EQ(Hlofuzz("check " + Write("notes.txt", "hello")), 2);
  EXPECT_THAT(output_, HasSubstr("nothing was checked"));
  EXPECT_EQ(json_["inputs"][0]["status"], "skipped");
  EXPECT_EQ(Hlofuzz("replay " + Path("notes.txt")), 2);
}

TEST_F(Cli, SaysWhenXlaIsMissing) {
  EXPECT_EQ(Hlofuzz("run --cases 100"), 0);
  EXPECT_EQ(output_.find("XLA was not tested") == std::string::npos, kHasXla);
  EXPECT_EQ(Hlofuzz("run --cases 100 --subject xla"), kHasXla ? 0 : 2);
}

TEST_F(Cli, ListsPropertiesAndKnownFindings) {
  EXPECT_EQ(Shell(Program("hlofuzz") + " list --property 'domain-*'"), 0);
  EXPECT_THAT(output_,
              AllOf(HasSubstr("domain-remove"), HasSubstr("unused-domain"),
                    Not(HasSubstr("schedule"))));
}

TEST_F(Cli, AnExhaustiveRunTakesEverySmallCase) {
  EXPECT_EQ(Hlofuzz("run --exhaustive-size 3 --subject native"), 0) << output_;
  // Each pair of instructions has one of four kinds of edge.
  EXPECT_EQ(json_["properties"]["reachability-build"]["native"], 1 + 4 + 64);
  EXPECT_GT(json_["properties"]["schedule-verify"]["native"], 64 * 6);
  EXPECT_THAT(output_, Not(HasSubstr("not exhaustive")));
  EXPECT_EQ(Faulty("run --exhaustive-size 2 --subject delays-new"), 1);
  EXPECT_EQ(Hlofuzz("run --exhaustive-size 3 --cases 10"), 0);
  EXPECT_THAT(output_, HasSubstr("not exhaustive"));
  EXPECT_EQ(Hlofuzz("run --exhaustive --property 'token-*'"), 2);
}

struct Misbehaviour {
  const char* subject;
  const char* rule;
};

void PrintTo(const Misbehaviour& misbehaviour, std::ostream* out) {
  *out << misbehaviour.subject;
}

class Survives : public Cli,
                 public ::testing::WithParamInterface<Misbehaviour> {};
INSTANTIATE_TEST_SUITE_P(
    Cli, Survives,
    ::testing::Values(
        Misbehaviour{"aborts", "crash"}, Misbehaviour{"segfaults", "crash"},
        Misbehaviour{"exits", "crash"}, Misbehaviour{"hangs", "hang"},
        Misbehaviour{"sleeps", "hang"}, Misbehaviour{"hoards", "out-of-memory"},
        Misbehaviour{"delays-new", "update-places-late"}));

TEST_P(Survives, WithOneReducedFindingThatReplays) {
  ASSERT_EQ(
      Faulty(absl::StrCat("run --seed 1 --cases 880 --case-timeout 200ms ",
                          kGraphProperties, " --subject ", GetParam().subject)),
      1)
      << output_;
  EXPECT_EQ(json_["cases"], 880);
  ASSERT_EQ(json_["findings"].size(), 1) << output_;
  const Json finding = json_["findings"][0];
  EXPECT_EQ(finding["rule"], GetParam().rule);
  EXPECT_EQ(finding["status"], "new");
  EXPECT_LE(finding["instructions"], 3) << output_;
  EXPECT_GT(finding["cases"], 1);
  EXPECT_THAT(output_, AllOf(::testing::AnyOf(HasSubstr("  problem "),
                                              HasSubstr("  expected ")),
                             HasSubstr("actual"), HasSubstr("ENTRY e {")));

  EXPECT_EQ(Shell(PrintedReplayCommand()), 1) << output_;
  EXPECT_THAT(output_, HasSubstr(finding["id"].get<std::string>()));
  EXPECT_EQ(Faulty("replay --subject native " +
                   ShellQuote(finding["reproducer"].get<std::string>())),
            0);
}

TEST_F(Cli, FindingsDoNotDependOnJobs) {
  const auto findings = [&](const char* jobs) {
    EXPECT_EQ(Faulty(absl::StrCat("run --seed 3 --cases 5700 --subject "
                                  "aborts,delays-new,ignores-control-edges "
                                  "--jobs ",
                                  jobs)),
              1);
    return FindingsWithTheirText();
  };
  const Json with_one = findings("1");
  EXPECT_EQ(with_one.size(), 4) << output_;
  EXPECT_EQ(findings("5"), with_one);
}

TEST_F(Cli, FailFastStopsAtTheFirstFinding) {
  EXPECT_EQ(Faulty("run --seed 1 --cases 1000000 --fail-fast --subject "
                   "aborts,delays-new"),
            1);
  EXPECT_EQ(json_["findings"].size(), 1);
  EXPECT_LT(json_["cases"], 10000);
}

TEST_F(Cli, CtrlCKeepsWhatWasFound) {
  // As a terminal does, this signals the workers too.
  EXPECT_EQ(
      Shell(absl::StrCat(
          "setsid ",
          Line("faulty_hlofuzz", "run --seed 1 --time 10m --subject aborts"),
          " & until ls ", Path("out"),
          "/*.hlo; do sleep 0.05; done; kill -INT -$!; wait $!")),
      1);
  EXPECT_THAT(output_, HasSubstr("Interrupted. 1 new finding"));
  EXPECT_EQ(json_["interrupted"], true);
  EXPECT_EQ(
      Faulty("replay " +
             ShellQuote(json_["findings"][0]["reproducer"].get<std::string>())),
      1);
}

TEST_F(Cli, AnUnwritableOutputStillShowsTheFinding) {
  Write("out", "a file where the folder should be");
  EXPECT_EQ(Faulty("run --seed 1 --cases 1680 --subject delays-new"), 2);
  EXPECT_THAT(output_,
              AllOf(HasSubstr("ENTRY e {"), HasSubstr("cannot write")));
  EXPECT_EQ(ReadFile(scratch_ / "out").value(),
            "a file where the folder should be");
}

TEST_F(Cli, ChecksADumpFolder) {
  EXPECT_EQ(Hlofuzz("check tests/data/jax --seed 1 --cases 100"), 0) << output_;
  std::vector<std::pair<std::string, int>> inputs;
  for (const Json& input : json_["inputs"]) {
    inputs.emplace_back(input["status"], input["instructions"]);
  }
  EXPECT_EQ(
      inputs,
      (decltype(inputs){
          {"skipped", 0}, {"checked", 70}, {"checked", 70}, {"skipped", 0}}));
}

TEST_F(Cli, ChecksStandardInputAndGoesOnPastABrokenFile) {
  const std::string broken = Write("broken.hlo", "e {\n  a = f32[] abs(p)\n}");
  EXPECT_EQ(Hlofuzz(absl::StrCat("check --seed 1 --cases 500 ", broken,
                                 " - <tests/data/operations.hlo")),
            2);
  EXPECT_THAT(output_, HasSubstr("broken.hlo:2:17: no instruction named p"));
  EXPECT_EQ(json_["inputs"][0]["status"], "rejected");
  EXPECT_EQ(json_["inputs"][1]["status"], "checked");
  EXPECT_EQ(json_["cases"], 500);
}

TEST_F(Cli, CheckReducesAFindingInARealModule) {
  EXPECT_EQ(Faulty("check tests/data/operations.hlo --seed 1 --property "
                   "reachability-build "
                   "--subject ignores-control-edges"),
            1)
      << output_;
  EXPECT_EQ(json_["findings"][0]["instructions"], 2);
}

TEST_F(Cli, EveryKnownDefectIsDocumented) {
  const std::string page = ReadFile("docs/findings.md").value();
  const std::vector<std::string> known = ListFiles("corpus/known").value();
  for (const fs::path path : known) {
    EXPECT_NE(page.find(path.stem()), std::string::npos) << path;
  }
  // The columns are: in all, live, silent wrong values, and invalid input.
  const std::vector<std::string> counts =
      absl::StrSplit(page.substr(page.find("**Not arguable**")), " | ");
  EXPECT_THAT(ReadFile("README.md").value(),
              AllOf(HasSubstr(counts[2] + " defects that are live"),
                    HasSubstr(counts[3] + " are silent")));
}

// The others take a fuzzer, or minutes of programs.
TEST_F(XlaCli, FindsAndReducesEveryKnownDefectOnValidModules) {
  EXPECT_EQ(Hlofuzz(absl::StrCat(
                "run --no-known --subject xla --seed 3 --cases 45500 ",
                kAllButPrograms)),
            1);
  const auto findings = Findings();
  std::vector<std::string> known = EntriesOfXla();
  std::erase_if(known, [](const std::string& path) {
    const std::string text = ReadFile(path).value();
    return text.find("// encoding:") != std::string::npos ||
           text.find("// edit: pass ") != std::string::npos ||
           text.find("// property: partition-") != std::string::npos ||
           text.find("// property: memory-") != std::string::npos ||
           text.find("// property: ordering-") != std::string::npos ||
           text.find("// property: dataflow-") != std::string::npos ||
           text.find("// property: evaluator-") != std::string::npos;
  });
  EXPECT_EQ(findings.size(), known.size()) << output_;
  for (const fs::path path : known) {
    ASSERT_TRUE(findings.contains(path.stem())) << path;
    const Json& finding = findings.at(path.stem());
    EXPECT_EQ(finding["status"], "new");
    EXPECT_LE(finding["instructions"], 6) << path;
  }
  EXPECT_THAT(output_, Not(HasSubstr("stack trace")));
  EXPECT_EQ(Shell(PrintedReplayCommand()), 1);
}

// The printer's stray quote must not get the blame for the lost attribute.
TEST_F(XlaCli, TwoKnownDefectsOnOneInstructionAreKnown) {
  EXPECT_EQ(Hlofuzz("replay " + Write("both.hlo", R"(// hlofuzz-reproducer: 1
// subject: xla
// property: proto-round-trip
ENTRY e {
p = f32[] parameter(0)
a = f32[] tanh(p), result_accuracy={tolerance={atol=0.5,rtol=0,ulps=2}}, metadata={source_file="a \"x\".py"}, frontend_attributes={a="\"x"}
}
)")),
            0)
      << output_;
  EXPECT_TRUE(Findings().contains("lost-result-accuracy"));
}

// This seed first meets the defect where only a sample of pairs is asked about.
TEST_F(XlaCli, ReductionGetsPastAChangeOfSymptom) {
  EXPECT_EQ(Hlofuzz(absl::StrCat(
                "run --no-known --subject xla --seed 33 --cases 1000 ",
                kGraphProperties)),
            1);
  EXPECT_LE(Findings().at("shared-channel")["instructions"], 4);
}

// XLA iterates over sets of addresses, which differ from process to process.
TEST_F(XlaCli, FindingsDoNotDependOnTheProcess) {
  const auto findings = [&](const char* jobs) {
    Hlofuzz(absl::StrCat(
        "run --no-known --subject xla --seed 109 --cases 2500 --jobs ", jobs));
    return FindingsWithTheirText();
  };
  const Json with_one = findings("1");
  EXPECT_GE(with_one.size(), 7);
  EXPECT_EQ(findings("3"), with_one);
}

TEST_F(XlaCli, APlainRunShowsThemAsKnown) {
  EXPECT_EQ(Hlofuzz("run --seed 11 --cases 30000"), 0) << output_;
  EXPECT_GE(json_["findings"].size(), 8);
  for (const Json& finding : json_["findings"]) {
    EXPECT_EQ(finding["status"], "known");
  }
}

TEST_F(XlaCli, TheCorpusReplaysAndNativeHasNoneOfItsDefects) {
  // So that it builds none, and leaves out the entries that need them.
  const std::string replay = "replay --fuzzers " + Path("none");
  EXPECT_EQ(Hlofuzz(replay), 0) << output_;
  const auto skipped = std::ranges::count_if(
      json_["inputs"],
      [](const Json& input) { return input["status"] == "skipped"; });
  const size_t all = ListFiles("corpus/known").value().size();
  EXPECT_LE(skipped, 8 + all - EntriesOfXla().size());
  EXPECT_EQ(json_["findings"].size() + skipped, all);
  EXPECT_EQ(Hlofuzz(replay + " --subject native"), 0) << output_;
  EXPECT_EQ(json_["findings"].size(), 0);
}

TEST_F(XlaCli, ReplayReportsAKnownEntryThatNoLongerFails) {
  Write("corpus/known/a.hlo",
        absl::StrReplaceAll(ReadFile("corpus/known/unused-domain.hlo").value(),
                            {{"ROOT p", "p"}}));
  EXPECT_EQ(Hlofuzz("replay --corpus " + Path("corpus")), 1);
  EXPECT_EQ(json_["stale_known"], Json::array({"unused-domain"}));
}

TEST_F(XlaCli, FindsTheSharedChannelDefectInJaxOutput) {
  EXPECT_EQ(Hlofuzz("check tests/data/jax --seed 1 --cases 29"), 0) << output_;
  EXPECT_THAT(output_, HasSubstr("dropped metadata key stack_frame_id"));
  const Json finding = Findings().at("shared-channel");
  EXPECT_LE(finding["instructions"], 4);
  EXPECT_THAT(ReadFile(finding["reproducer"]).value(), HasSubstr("ppermute.3"));
}

TEST_F(XlaCli, RoundTripsRaiseNoAlarmOnAnyOperation) {
  const std::string elided =
      Write("a.hlo", "e { _none = f32[100000,100000] constant({...}) }");
  EXPECT_EQ(Hlofuzz("check tests/data/operations.hlo "
                    "tests/data/more_operations.hlo --seed 1 --cases 100 "
                    "--property '*-trip,text-damage,builder-*' " +
                    elided),
            0)
      << output_;
  EXPECT_EQ(json_["warnings"].size(), 0);
  EXPECT_EQ(Findings().at("lost-result-accuracy")["instructions"], 2);
}

TEST_F(XlaCli, RejectsAModuleOnWhichXlaAborts) {
  EXPECT_EQ(
      Hlofuzz(
          "check " +
          Write("a.hlo",
                "e {\nv = s32[3] parameter(0)\nr = s32[2,2] reshape(v)\n}")),
      2);
  EXPECT_THAT(output_, AllOf(HasSubstr("rejected"), HasSubstr("Check failed")));
}

}  // namespace
}  // namespace hlofuzz
