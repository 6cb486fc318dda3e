// The real jaxlib, in each release that is supported.

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "tests/jax/fixture.h"

namespace hlofuzz {

namespace {

constexpr char kSquare[] = "tests/data/jaxlib/square_wraps.hlo";
constexpr char kPower[] = "corpus/known/jaxlib-integer-power-exponent.hlo";
constexpr char kCompileOnce[] = " --property compile-values --cases 1 ";

TEST_F(Jaxlib, CheckReportsPublicDefectsAtTheirStages) {
  for (const auto& [file, rule, stage] :
       std::initializer_list<std::array<const char*, 3>>{
           {"convolution_crop_and_pad", "wrong-value", "codegen"},
           {"fold_leading_zeros", "wrong-value", "constant_folding"},
           {"large_dilated_window", "wrong-value", "codegen"},
           {"parse_mesh_axis", "crash", ""},
           {"reduce_in_comparator", "crash", "codegen"},
           {"square_wraps", "wrong-value", "algsimp"}}) {
    ASSERT_EQ(
        Hlofuzz(absl::StrCat("check --subject jaxlib@0.10.2 --no-known",
                             kCompileOnce, "tests/data/jaxlib/", file, ".hlo")),
        1)
        << output_;
    const Json finding = json_["findings"][0];
    EXPECT_EQ(finding["subject"], "jaxlib");
    EXPECT_EQ(finding["release"], "0.10.2");
    EXPECT_EQ(finding["rule"], rule) << file;
    EXPECT_EQ(finding["stage"], stage) << file;
  }
  EXPECT_EQ(Shell(PrintedReplayCommand()), 1) << output_;
}

TEST_F(Jaxlib, CheckReportsPublicDefectsOfThePartitioner) {
  // The partitioner slices twice, correctly, and algsimp merges the slices.
  for (const auto& [file, stage] :
       {std::pair{"crop_concatenate", "spmd-partitioning"},
        {"dynamic_slice", "algsimp"},
        {"strided_slice", "spmd-partitioning"}}) {
    ASSERT_EQ(Hlofuzz(absl::StrCat(
                  "check --subject jaxlib@0.10.2 --no-known --cases 1 --seed 1 "
                  "--property partition-values tests/data/jaxlib/sharded_",
                  file, ".hlo")),
              1)
        << output_;
    EXPECT_EQ(json_["findings"][0]["stage"], stage) << file;
  }
}

// The interpreter cannot tell what the expanded select-and-scatter gives.
TEST_F(Jaxlib, APassThatCountsOnTheBackEndsOrderIsNotBlamed) {
  EXPECT_EQ(
      Hlofuzz(absl::StrCat("check --subject jaxlib --seed 1", kCompileOnce,
                           Write("a.hlo", R"(// arg: s32[2] {85, 0}
// arg: s32[] 3
f { ROOT p = s32[] parameter(0) q = s32[] parameter(1) }
g { r = s32[] parameter(0) s = s32[] parameter(1) ROOT a = pred[] constant(false) }
ENTRY e {
  x = s32[2] parameter(0)
  init = s32[] parameter(1)
  source = s32[1] constant({0})
  b = s32[2] select-and-scatter(x, source, init), window={size=2}, select=g, scatter=f
  ROOT c = s32[2] power(b, x)
})"))),
      0)
      << output_;
  EXPECT_EQ(json_["findings"][0]["id"], "jaxlib-integer-power-exponent");
}

TEST_F(Jaxlib, RunsAProgramThatIsWrittenForEachDevice) {
  EXPECT_EQ(Hlofuzz("check tests/data/jaxlib/mesh_groups.hlo --cases 1 "
                    "--subject jaxlib --property partition-collectives"),
            0)
      << output_;
  EXPECT_EQ(json_["partitioner"]["run"]["programs"], 1);
  EXPECT_EQ(json_["inputs"][0]["judged"], 1);
}

TEST_F(Jaxlib, AShardedScriptSetsUpItsOwnDevices) {
  for (const char* id : {"jaxlib-sharded-update-start-unclamped",
                         "jaxlib-sharded-swap-of-axes"}) {
    ASSERT_EQ(
        Hlofuzz(absl::StrCat("replay --export jax corpus/known/", id, ".hlo")),
        0)
        << output_;
    const std::string script = Path(absl::StrCat("out/", id, ".py").c_str());
    EXPECT_EQ(Shell(PythonOf(kPinnedJaxlib) + " " + script), 1) << output_;
    EXPECT_THAT(output_, AllOf(HasSubstr("got: "), HasSubstr("right: ")));
  }
  EXPECT_THAT(Read("out/jaxlib-sharded-swap-of-axes.py"),
              HasSubstr("sdy.sharding_constraint"));
  // This one was fixed in the pinned release.
  ASSERT_EQ(Hlofuzz("replay --export jax --subject jaxlib@0.10.2 "
                    "corpus/known/jaxlib-sharded-scatter-padding.hlo"),
            0);
  const std::string fixed = " " + Path("out/jaxlib-sharded-scatter-padding.py");
  EXPECT_EQ(Shell(PythonOf("0.10.2") + fixed), 1) << output_;
  EXPECT_EQ(Shell(PythonOf(kPinnedJaxlib) + fixed), 0) << output_;
}

TEST_F(Jaxlib, EachEntryFailsAsListedAndIsSmall) {
  EXPECT_EQ(Hlofuzz("replay corpus/known/jaxlib-*"), 0) << output_;
  EXPECT_EQ(json_["stale_known"], Json::array());
  EXPECT_GE(json_["findings"].size(), 30);
  for (const Json& input : json_["inputs"])
    EXPECT_LE(input["instructions"], 15) << input["path"];
}

TEST_F(Jaxlib, APlainRunTestsItAndStaysGreen) {
  EXPECT_EQ(Hlofuzz("run --seed 1 --cases 16 --property 'compile-*'"), 0)
      << output_;
  EXPECT_THAT(json_["subjects"]["jaxlib"], HasSubstr(kPinnedJaxlib));
  EXPECT_GT(json_["compiler"]["run"]["programs"], 10);
  EXPECT_GT(json_["compiler"]["optimized"]["programs"], 10);
  EXPECT_GT(json_["elements"]["judged"]["count"], 10'000);
  EXPECT_EQ(
      Hlofuzz(
          "run --seed 1 --cases 56 --subject jaxlib --property 'partition-*'"),
      0)
      << output_;
  EXPECT_GT(json_["partitioner"]["run"]["programs"], 20);
  EXPECT_GT(json_["partitioner"]["optimized"]["programs"], 15);
}

TEST_F(Jaxlib, OlderReleasesRunAndSkipWhatTheyLack) {
  for (const char* release : {"0.10.2", "0.9.0", "0.7.2"}) {
    const std::string subject = absl::StrCat("jaxlib@", release);
    ASSERT_LE(Hlofuzz("run --seed 1 --cases 45 --subject " + subject), 1)
        << output_;
    // 0.7.2 crashes now and then as it loads code, whatever the case, and may
    // do so again when the case is confirmed.
    for (const Json& finding : json_["findings"]) {
      const bool is_of_loading =
          release == absl::string_view("0.7.2") && finding["rule"] == "crash" &&
          absl::StrContains(finding["actual"].get<std::string>(),
                            "in codegen,");
      EXPECT_TRUE(finding["status"] == "known" || is_of_loading ||
                  absl::StrContains(finding["note"].get<std::string>(),
                                    "didn't fail again"))
          << output_;
    }
    EXPECT_GT(json_["properties"]["compile-values"][subject], 0);
    EXPECT_EQ(absl::StrContains(output_, "exposes no schedules"),
              release != absl::string_view("0.10.2"));
  }
}

TEST_F(Jaxlib, EachReleaseHasItsOwnFinding) {
  EXPECT_EQ(Hlofuzz(absl::StrCat("check --no-known --property compile-values "
                                 "--cases 3 --subject "
                                 "jaxlib,jaxlib@0.10.2,jaxlib@0.9.0 ",
                                 kSquare)),
            1);
  std::set<std::string> releases;
  for (const Json& finding : json_["findings"])
    releases.insert(finding["release"]);
  EXPECT_THAT(releases, ::testing::ElementsAre("0.10.2", "0.9.0"));
}

TEST_F(Jaxlib, TheUsersOwnPythonInstallsNothing) {
  const std::string python = PythonOf("0.9.0");
  ASSERT_EQ(Shell("ln -s \"$(dirname " + python + ")/..\" " + Path("own")), 0);
  EXPECT_EQ(Shell(absl::StrCat(
                "HLOFUZZ_CACHE_DIR=", Path("cache"), " ",
                Line("hlofuzz", absl::StrCat("check --no-known --python ",
                                             Path("own/bin/python"),
                                             kCompileOnce, kSquare)))),
            1)
      << output_;
  EXPECT_EQ(json_["findings"][0]["release"], "0.9.0");
  EXPECT_FALSE(fs::exists(scratch_ / "cache"));
  EXPECT_EQ(Shell(PrintedReplayCommand()), 1);
}

TEST_F(Jaxlib, WhatCannotBeHadIsSaidClearly) {
  for (const auto& [flags, message] :
       std::initializer_list<std::array<const char*, 2>>{
           {"--device tpu", "has no tpu"},
           {"--python false", "false: cannot start jax"},
           {"--subject jaxlib@../x", "names no release"},
           {"--subject native --device gpu", "is for --subject jaxlib"}}) {
    EXPECT_EQ(Hlofuzz(absl::StrCat("run --cases 1 ", flags)), 2) << flags;
    EXPECT_THAT(output_, HasSubstr(message));
  }
  EXPECT_EQ(Hlofuzz("fuzz --subject jaxlib,jaxlib@0.9.0"), 2);
  EXPECT_THAT(output_, HasSubstr("only one release"));
}

TEST_F(Jaxlib, WithoutANetworkTheRunSaysWhatWasNotTested) {
  const std::string offline = absl::StrCat(
      "PIP_NO_INDEX=1 CONDA_OFFLINE=true HLOFUZZ_CACHE_DIR=", Path("cache"),
      " ");
  EXPECT_EQ(Shell(offline + Line("hlofuzz", "run --seed 1 --cases 20")), 0);
  EXPECT_THAT(output_, HasSubstr("jaxlib was not tested"));
  EXPECT_FALSE(json_["subjects"].contains("jaxlib"));
  EXPECT_EQ(Shell(offline + Line("hlofuzz", "run --subject jaxlib")), 2);
}

TEST_F(Jaxlib, AScriptFailsOnlyWhileTheDefectIsThere) {
  const std::string old = PythonOf("0.10.2"), pinned = PythonOf(kPinnedJaxlib);
  for (const char* id :
       {"jaxlib-non-negative-overflow", "jaxlib-parse-tuple-index"}) {
    ASSERT_EQ(
        Hlofuzz(absl::StrCat("replay --subject jaxlib@0.10.2 --export jax "
                             "corpus/known/",
                             id, ".hlo")),
        0)
        << output_;
    const std::string script = Path(absl::StrCat("out/", id, ".py").c_str());
    EXPECT_EQ(Shell(absl::StrCat(old, " ", script)), 1) << output_;
    EXPECT_THAT(output_, AllOf(HasSubstr("got: "), HasSubstr("right: ")));
    EXPECT_EQ(Shell(absl::StrCat(pinned, " ", script)), 0) << output_;
  }
}

TEST_F(Jaxlib, AScriptKeepsLayoutsDonationAndFlags) {
  const std::string file = Write("a.hlo", R"(// hlofuzz-reproducer: 1
// subject: jaxlib
// property: compile-values
// edit: layout p 0.1
// edit: result-layout 0.1
// edit: donate p
// edit: flag xla_cpu_multi_thread_eigen false
ENTRY e {
  p = s32[30,7] parameter(0), metadata={op_name="\"\"\"; raise SystemExit(7) é"}
  k = s32[] constant(64)
  b = s32[30,7] broadcast(k), dimensions={}
  ROOT r = s32[30,7] power(p, b)
})");
  const std::string python = PythonOf(kPinnedJaxlib);
  ASSERT_EQ(Hlofuzz("replay --export jax " + file), 0) << output_;
  EXPECT_THAT(Read("out/jaxlib-integer-power-exponent.py"),
              AllOf(HasSubstr("aliasing_output"), HasSubstr("Layout((1, 0))"),
                    HasSubstr("eigen\", False")));
  EXPECT_EQ(Shell(python + " " + Path("out") + "/*.py"), 1);
  EXPECT_THAT(output_, HasSubstr("got:   1\n"));
}

TEST_F(Jaxlib, AnIssueHasTheScriptAndTheSystem) {
  ASSERT_EQ(Hlofuzz(absl::StrCat("replay --export issue ", kPower)), 0);
  EXPECT_THAT(Read("out/jaxlib-integer-power-exponent.md"),
              AllOf(HasSubstr("six bits"), HasSubstr("Stage: `codegen`"),
                    HasSubstr(kPinnedJaxlib), HasSubstr("import jax")));
}

TEST_F(Jaxlib, AnEntryOfAnotherProcessorIsSkippedAndNotStale) {
  const std::string passing =
      absl::StrReplaceAll(ReadFile(kPower).value(), {{" power(", " add("}});
  Write("corpus/known/a.hlo",
        absl::StrReplaceAll(passing, {{"// isa: ", "// isa: OTHER"}}));
  Hlofuzz("replay --corpus " + Path("corpus"));
  EXPECT_THAT(output_, HasSubstr("seen on a processor with OTHER"));
  EXPECT_EQ(json_["stale_known"], Json::array());
  Write("corpus/known/a.hlo",
        absl::StrReplaceAll(passing, {{"// isa: ", "// x: "}}));
  EXPECT_EQ(Hlofuzz("replay --corpus " + Path("corpus")), 1);
  EXPECT_EQ(json_["stale_known"].size(), 1);
}

TEST_F(Jaxlib, AnAcceptedFindingIsKnownOnItsRelease) {
  fs::create_directories(scratch_ / "corpus");
  const std::string flags =
      absl::StrCat(" --subject jaxlib@0.10.2 --corpus ", Path("corpus"));
  const std::string check = absl::StrCat("check", flags, kCompileOnce, kSquare);
  ASSERT_EQ(Hlofuzz(check), 1);
  const std::string known = " --known " + Path("known");
  ASSERT_EQ(
      Hlofuzz(absl::StrCat("accept ", Path("out"), "/*.hlo", flags, known)), 0)
      << output_;
  EXPECT_EQ(Hlofuzz(check + known), 0) << output_;
}

TEST_F(Jaxlib, NoDriverOutlivesAKilledRun) {
  PythonOf(kPinnedJaxlib);
  // The variable marks the processes of this run.
  EXPECT_EQ(
      Shell(absl::StrCat(
          "marked() { grep -ls MARK=$$. /proc/[0-9]*/environ | wc -l; }; "
          "env MARK=$$. ",
          Line("hlofuzz", "run --subject jaxlib --time 5m --jobs 1"),
          " & while [ $(marked) -lt 4 ]; do sleep 0.1; done; kill -9 $!; "
          "for i in $(seq 100); do [ $(marked) = 0 ] && exit 0; sleep 0.1; "
          "done; exit 1")),
      0);
}

TEST_F(Jaxlib, AMovedCopyRunsItOutsideTheCheckout) {
  const std::string build = fs::absolute(SharedFile("../.."));
  ASSERT_EQ(Shell(absl::StrCat("cmake --install ", ShellQuote(build),
                               " --component runtime --prefix ", Path("a"),
                               " && mv ", Path("a"), " ", Path("b"))),
            0)
      << output_;
  EXPECT_EQ(Shell(absl::StrCat("cd ", Path(""),
                               " && b/bin/hlofuzz replay --no-known "
                               "b/share/hlofuzz/",
                               kPower)),
            1)
      << output_;
  EXPECT_THAT(output_, HasSubstr("after codegen"));
}

}  // namespace

}  // namespace hlofuzz
