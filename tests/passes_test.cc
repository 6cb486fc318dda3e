// --passes, --pass-command, and the examples of a user's own pass.

#include "tests/cli_fixture.h"

namespace hlofuzz {
namespace {

using Passes = XlaCli;

TEST_F(Passes, CheckFindsEachKnownDefectWithArgumentsOfItsOwn) {
  const std::vector<std::string> paths = ListFiles("corpus/known").value();
  int checked = 0;
  for (const fs::path path : paths) {
    const std::string text = ReadFile(path).value();
    // A user's layouts need not fit together, so `check` has no pass heed them.
    if (text.find("// edit: pass ") == std::string::npos ||
        text.find("layout-sensitive") != std::string::npos)
      continue;
    ++checked;
    ASSERT_EQ(
        Hlofuzz(absl::StrCat(
            "check --seed 1 --cases 60 --no-known --fail-fast ",
            Write("a.hlo", absl::StrReplaceAll(text, {{"// arg:", "//"}})),
            " $(sed -n 's|^// edit: pass|--passes|p' ", path.string(), ")")),
        1)
        << path << output_;
    EXPECT_EQ(json_["findings"][0]["id"], path.stem().string());
    EXPECT_LE(json_["findings"][0]["instructions"], 18) << path;
  }
  EXPECT_GE(checked, 12);
}

TEST_F(Passes, AnIntegerOverflowCountsAndOneOfFloatsDoesNot) {
  const auto check = [&](const char* text) {
    return Hlofuzz("check --seed 1 --cases 5 --no-known --passes algsimp " +
                   Write("a.hlo", text));
  };
  EXPECT_EQ(check("// arg: s16[] 200\ne {\nx = s16[] parameter(0)\ny = s16[] "
                  "multiply(x, x)\nz = s16[] abs(y)\n}"),
            1);
  EXPECT_THAT(json_["findings"][0]["expected"],
              HasSubstr("with a signed overflow"));
  EXPECT_EQ(check("// arg: f32[] 150\ne {\nx = f32[] parameter(0)\ny = f32[] "
                  "exponential(x)\nz = f32[] log(y)\n}"),
            0)
      << output_;
  EXPECT_EQ(json_["findings"].size(), 0);
  EXPECT_EQ(json_["inputs"][0]["judged"], 1);
}

TEST_F(Passes, TheFolderIsBlamedForItsEvaluatorsFault) {
  const std::string path =
      Write("a.hlo",
            "e {\nc = s16[] constant(-1)\nr = s16[] count-leading-zeros(c)\n}");
  EXPECT_EQ(
      Hlofuzz("check --cases 1 --no-known --passes constant_folding " + path),
      1);
  EXPECT_EQ(json_["findings"][0]["id"], "evaluator-leading-zeros");
  EXPECT_EQ(json_["findings"][0]["stage"], "constant_folding");
  EXPECT_EQ(Hlofuzz(absl::StrCat("check --cases 1 --pass-command 'sed "
                                 "s/count-lead.*/constant\\(0\\)/' ",
                                 path)),
            0)
      << output_;
  EXPECT_EQ(json_["inputs"][0]["judged"], 1);
}

TEST_F(Passes, ModulesThatCannotBeEvaluatedGetTheOtherChecks) {
  const std::string text = R"(e {
    p = f32[] parameter(0)
    a = f32[] custom-call(p), custom_call_target="opaque"
    b = f32[] negate(a)
    c = f32[] negate(a)EDGE
    d = f32[] add(b, c)
  })";
  const auto check = [&](const char* edge) {
    return Hlofuzz("check --seed 1 --no-known --passes cse " +
                   Write("a.hlo", absl::StrReplaceAll(text, {{"EDGE", edge}})));
  };
  EXPECT_EQ(check(""), 0);
  EXPECT_THAT(output_, HasSubstr("no values were compared for cse"));
  EXPECT_EQ(check(", control-predecessors={p}"), 1);
  EXPECT_EQ(json_["passes"]["cse"]["compared"], 0);
}

TEST_F(Passes, APipelineBlamesThePassThatBreaksARule) {
  ASSERT_EQ(Hlofuzz("check --seed 1 --cases 4 --no-known --passes "
                    "call-inliner,algsimp,dce " +
                    Write("a.hlo", R"(f {
    x = c64[2] iota(), iota_dimension=0
  }
  ENTRY e {
    a = c64[2] call(), to_apply=f
    b = f32[2] abs(a)
  })")),
            1)
      << output_;
  EXPECT_EQ(Findings().at("abs-of-complex")["property"], "pass-algsimp");
  EXPECT_EQ(Shell(PrintedReplayCommand()), 1);
}

TEST_F(Passes, EachChangesSomeProgramsAndNothingIsNew) {
  EXPECT_EQ(Hlofuzz("run --property 'pass*' --seed 1 --cases 7800"), 0)
      << output_;
  EXPECT_GE(json_["findings"].size(), 8);
  EXPECT_EQ(json_["passes"].size(), 62);
  // The reference leaves more of these passes' results open.
  const std::map<std::string, double> least_compared = {
      {"batchnorm_expander", 0.9},
      {"select_and_scatter_expander", 0.55},
      {"stochastic_convert_decomposer", 0.4},
      {"topk-rewriter", 0.75}};
  // A program that breaks another rule first has no values to compare.
  std::map<std::string, int> failed;
  for (const Json& finding : json_["findings"]) {
    if (finding["rule"] != "wrong-value")
      failed[finding["property"]] += finding["cases"].get<int>();
  }
  for (const auto& [pass, counts] : json_["passes"].items()) {
    EXPECT_GE(counts["changed"], 0.05 * counts["programs"].get<int>()) << pass;
    EXPECT_GE(counts["compared"].get<int>() + failed["pass-" + pass],
              (least_compared.contains(pass) ? least_compared.at(pass) : 0.95) *
                  counts["changed"].get<int>())
        << pass;
  }
}

TEST_F(Cli, AMisspeltPassGetsASuggestion) {
  for (const auto& [given, meant] : std::map<std::string, std::string>{
           {"algsmp", "algsimp"},
           {"constant-folding", "constant_folding"},
           {"while-loop-simplifier", "simplify-while-loops"},
           {"DCE", "dce"}}) {
    EXPECT_EQ(Hlofuzz("run --passes cse," + given), 2);
    EXPECT_THAT(output_, HasSubstr("did you mean '" + meant + "'"));
  }
  EXPECT_EQ(Hlofuzz("run --cases 1 --passes cse"), kHasXla ? 0 : 2);
}

TEST_F(Passes, ACommandIsTestedAndItsFindingReplays) {
  const auto run = [&](const char* opcodes) {
    return Hlofuzz(absl::StrCat(
        "run --seed 1 --cases 1000 --fail-fast --pass-command ",
        ShellQuote(absl::StrCat("examples/pass-command/drop-repeats '", opcodes,
                                "'"))));
  };
  EXPECT_EQ(run("maximum|minimum|and|or"), 0) << output_;
  EXPECT_GT(json_["passes"]["command"]["compared"], 5);
  ASSERT_EQ(run("xor"), 1) << output_;
  const Json finding = json_["findings"][0];
  EXPECT_EQ(finding["rule"], "wrong-value");
  EXPECT_EQ(finding["instructions"], 2);
  EXPECT_EQ(Shell(PrintedReplayCommand()), 1) << output_;
  const std::string replay =
      "replay " + ShellQuote(finding["reproducer"].get<std::string>());
  EXPECT_EQ(Hlofuzz(replay + " --pass-command cat"), 0);
  EXPECT_EQ(Hlofuzz(replay), 2);
  EXPECT_THAT(output_, HasSubstr("give that with --pass-command"));
}

TEST_F(Passes, ACommandThatFailsOnSomeProgramsIsAFinding) {
  for (const auto& [mischief, actual] : std::map<std::string, std::string>{
           {"{ echo oh no >&2; exit 7; }", "exit status 7: oh no"},
           {"kill -SEGV $$", "exit status 139"},
           {"echo nonsense", "its output"}}) {
    ASSERT_EQ(Hlofuzz("run --seed 1 --cases 200 --fail-fast --pass-command " +
                      ShellQuote("m=$(cat); case $m in *reverse*) " + mischief +
                                 ";; *) echo \"$m\";; esac")),
              1)
        << output_;
    EXPECT_THAT(json_["findings"][0]["actual"], HasSubstr(actual));
    EXPECT_EQ(json_["findings"][0]["instructions"], 2);
  }
}

TEST_F(Passes, ACommandThatElidesConstantsRaisesNoAlarm) {
  EXPECT_EQ(
      Hlofuzz("run --seed 1 --cases 100 --pass-command " +
              ShellQuote("sed -E 's/constant[(][{].*[}][)]/constant({...})/'")),
      0)
      << output_;
  EXPECT_THAT(output_, HasSubstr("no values were compared"));
}

TEST_F(Passes, ACommandThatNeverWorksIsBadUsage) {
  for (const char* command :
       {"false", "true", "nowhere", "'sleep 100' --case-timeout 50ms"}) {
    EXPECT_EQ(Hlofuzz(absl::StrCat("run --pass-command ", command)), 2)
        << command;
    EXPECT_THAT(output_, HasSubstr("--pass-command"));
  }
  EXPECT_EQ(Hlofuzz("run --seed 1 --cases 100 --pass-command cat"), 0);
  EXPECT_THAT(output_, HasSubstr("command changed no program"));
}

}  // namespace
}  // namespace hlofuzz
