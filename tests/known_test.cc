// accept, --known, and what an entry may excuse.

#include "absl/strings/str_replace.h"
#include "tests/cli_fixture.h"

namespace hlofuzz {

namespace {

constexpr char kUsedEffect[] =
    "check tests/data/used_effect.hlo --seed 1 --cases 8 ";

class Accept : public Cli {
 protected:
  // In the scratch folder, where hlofuzz-known is.
  int Here(absl::string_view arguments) {
    fs::create_directories(scratch_ / "tests");
    std::error_code exists;
    fs::create_directory_symlink(fs::absolute("tests/data"),
                                 scratch_ / "tests/data", exists);
    return Shell(absl::StrCat("cd ", Path(""), " && ",
                              Line("faulty_hlofuzz", arguments)));
  }
  int AcceptFirstNew() {
    const auto is_new = [](const Json& finding) {
      return finding["status"] == "new";
    };
    const Json findings = json_["findings"];
    return Here("accept " + ShellQuote(std::find_if(findings.begin(),
                                                    findings.end(), is_new)
                                           ->at("reproducer")
                                           .get<std::string>()));
  }
  static std::string Sed(const char* script) {
    return "--pass-command " +
           ShellQuote(absl::StrCat("sed -E '", script, "'"));
  }
};

class XlaAccept : public Accept {
  void SetUp() override {
    if (!kHasXla) GTEST_SKIP() << "this build has no XLA";
  }
};

TEST_F(XlaAccept, AUsersPassIsExcusedOnlyByItsOwnEntry) {
  const std::string check =
      absl::StrCat(kUsedEffect, "--pass-command tests/data/drop-used-effect");
  ASSERT_EQ(Here(check), 1) << output_;
  EXPECT_EQ(json_["findings"][0]["stage"], "command");
  ASSERT_EQ(AcceptFirstNew(), 0) << output_;
  EXPECT_THAT(output_, HasSubstr("instruction fusion operand=custom-call"));
  EXPECT_EQ(Here(check), 0) << output_;
  EXPECT_EQ(json_["findings"][0]["status"], "known");
  EXPECT_EQ(Here(check + " --no-known"), 1);

  // The first has the same symptom, but needs no fusion.
  for (const char* fault :
       {"s/custom-call\\((.*)\\), custom_call_target.*/copy(\\1)/",
        "s/ negate\\(/ abs(/"}) {
    EXPECT_EQ(Here(kUsedEffect + Sed(fault)), 1) << fault << output_;
  }
}

TEST_F(XlaAccept, AWrongValueHidesNoOtherInTheSameProgram) {
  const std::string check = "check --seed 1 --cases 4 " + Write("a.hlo", R"(f {
    x = s32[2] parameter(0)
    y = s32[2] not(x)
    z = s32[2] subtract(x, y)
  }
  ENTRY e {
    p = s32[2] parameter(0)
    a = s32[2] call(p), to_apply=f
    b = s32[2] xor(p, a)
    c = s32[2] subtract(p, b)
  })") + " ";
  ASSERT_EQ(Here(check + Sed("s/ subtract/ or/")), 1) << output_;
  ASSERT_EQ(AcceptFirstNew(), 0) << output_;
  EXPECT_EQ(Here(check + Sed("s/ subtract/ or/")), 0) << output_;
  EXPECT_EQ(Here("run --seed 1 --cases 150 " + Sed("s/ subtract/ maximum/")), 0)
      << output_;
  EXPECT_EQ(json_["findings"].size(), 1);
  EXPECT_EQ(Here(check + Sed("s/ subtract/ or/; s/ xor/ and/")), 1) << output_;
}

// In each, XLA must rewrite the module before the listed example shows in it.
TEST_F(XlaCli, OtherFormsOfADefectAreKnownByItsName) {
  const auto paths = ListFiles("tests/data/other_forms").value();
  ASSERT_FALSE(paths.empty());
  for (const std::string& path : paths) {
    EXPECT_EQ(Hlofuzz("replay " + path), 0) << output_;
    EXPECT_EQ(json_["findings"][0]["id"], fs::path(path).stem().string());
  }
}

TEST_F(Accept, MakesARunGreenWhateverItsCaseIs) {
  for (const auto& [flags, trigger] : std::map<std::string, std::string>{
           {"--subject ignores-control-edges --property reachability-build",
            "control-edge"},
           {"--subject aborts --property reachability-dfs", "control-edge"},
           {"--subject delays-new --property schedule-update", "edit add"},
           {"--subject remote-refuses --property text-round-trip",
            "instruction fusion"}}) {
    const std::string run = "run --seed 1 --cases 60 " + flags;
    ASSERT_EQ(Here(run), 1) << flags;
    ASSERT_EQ(AcceptFirstNew(), 0) << output_;
    EXPECT_THAT(output_, HasSubstr("without: " + trigger + "\n"));
    // A new caller is another form of a new instruction.
    if (trigger == "edit add") {
      ASSERT_EQ(Here(run), 1);
      ASSERT_EQ(AcceptFirstNew(), 0) << output_;
    }
    EXPECT_EQ(Here(run), 0) << output_;
  }
}

TEST_F(Accept, WritesEachEntryOnceAndRefusesWhatDoesNotFail) {
  ASSERT_EQ(Here("run --seed 1 --cases 60 --subject aborts --property "
                 "reachability-dfs"),
            1);
  const std::string text = ReadFile(json_["findings"][0]["reproducer"]).value();
  const std::string edited =
      Write("é.hlo",
            "\xEF\xBB\xBF" + absl::StrReplaceAll(text, {{"\n", "\r\n\r\n"}}));
  const std::string passing = Write(
      "passing.hlo",
      absl::StrReplaceAll(text, {{"subject: aborts", "subject: native"}}));
  EXPECT_EQ(Here("run --cases 1 --known mine"), 2);
  EXPECT_EQ(Here(absl::StrCat(
                "accept --known mine nowhere.hlo tests/data/used_effect.hlo ",
                passing, " ", edited, " ", edited)),
            2);
  EXPECT_THAT(output_,
              AllOf(HasSubstr("nowhere.hlo"), HasSubstr("is no reproducer"),
                    HasSubstr("it passes"), HasSubstr("already")));
  EXPECT_EQ(ListFiles(scratch_ / "mine").value().size(), 1);
  EXPECT_EQ(Here("replay " + edited), 1);
  EXPECT_EQ(Here("replay --known mine " + edited), 0) << output_;
  EXPECT_THAT(PrintedReplayCommand(), HasSubstr("--known mine"));
}

TEST_F(Accept, AnEntryHoldsOnAnotherReleaseOnlyIfItsExampleFailsThere) {
  const auto run_with = [&](const char* release, const char* operand) {
    Write("hlofuzz-known/a.hlo",
          absl::StrReplaceAll(R"(// hlofuzz-reproducer: 1
// defect: a
// releases: 0.8 RELEASE
// trigger: second-operand
// symptom: toy-* wrong-depth
// subject: toy-first-only
// property: toy-depth
// edit: measure b
e { p = f32[] parameter(0) a = f32[] negate(p) b = f32[] add(p, OPERAND) })",
                              {{"RELEASE", release}, {"OPERAND", operand}}));
    return Here("run --seed 1 --cases 100 --subject toy-first-only");
  };
  EXPECT_EQ(run_with("1.0", "p"), 0) << output_;
  EXPECT_EQ(run_with("0.9", "a"), 0) << output_;
  EXPECT_EQ(run_with("0.9", "p"), 1) << output_;
  EXPECT_EQ(Here("replay hlofuzz-known"), 0) << output_;
}

}  // namespace

}  // namespace hlofuzz
