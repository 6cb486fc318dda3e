// Verdicts on the JAX programs in tests/jax.

#include "tests/jax/fixture.h"

namespace hlofuzz {

namespace {

class Models : public Jaxlib {
 protected:
  // Returns the path of its StableHLO, which has its arguments beside it.
  std::string Save(const std::string& name,
                   const char* release = kPinnedJaxlib) {
    EXPECT_EQ(Shell(absl::StrCat(WithPackage(), PythonOf(release),
                                 " tests/jax/write.py ", Path(""), " ", name)),
              0)
        << output_;
    return Path((name + ".mlir").c_str());
  }
  Json Verdict() const { return json_["programs"][0]; }
};

struct Buried {
  const char* name;
  const char* release;
  const char* stage;
};

class WithADefect : public Models,
                    public ::testing::WithParamInterface<Buried> {};

TEST_P(WithADefect, IsReducedToAScriptThatFails) {
  const auto& [name, release, stage] = GetParam();
  const std::string path = Save(name, release);
  ASSERT_EQ(Hlofuzz(absl::StrCat("reduce ", path,
                                 " --export jax --subject jaxlib@", release)),
            0)
      << output_;
  EXPECT_GE(json_["inputs"][0]["instructions"], 150);
  EXPECT_EQ(json_["findings"][0]["stage"], stage);
  EXPECT_LE(json_["findings"][0]["instructions"], 15);
  EXPECT_EQ(Shell(PythonOf(release) + " " + Path("out") + "/*.py"), 1)
      << output_;
  EXPECT_THAT(output_, AllOf(HasSubstr("got: "), HasSubstr("right: ")));
}

INSTANTIATE_TEST_SUITE_P(
    Models, WithADefect,
    ::testing::Values(
        Buried{"shifted_convolution", "0.10.2", "codegen"},
        Buried{"lookback_in_scan", "0.10.2", "algsimp"},
        Buried{"leading_zeros_of_table", "0.10.2", "constant_folding"},
        Buried{"sharded_moving_sum", kPinnedJaxlib, "spmd-partitioning"}),
    [](const auto& info) { return info.param.name; });

TEST_F(Models, AListedDefectIsNamedWithItsLineAndAWorkaround) {
  PythonOf(kPinnedJaxlib);
  ASSERT_EQ(Hlofuzz("check --fail-on-known --subject jaxlib@0.10.2 " +
                    Save("quantized_energy", "0.10.2")),
            1)
      << output_;
  const Json verdict = Verdict();
  EXPECT_EQ(verdict["verdict"], "wrong");
  EXPECT_EQ(verdict["finding"], "jaxlib-non-negative-overflow");
  EXPECT_EQ(verdict["stage"], "algsimp");
  EXPECT_THAT(verdict["difference"], HasSubstr("is false, and should be true"));
  EXPECT_EQ(verdict["right_in"], Json::array({kPinnedJaxlib}));
  EXPECT_EQ(verdict["workaround"], "--xla_disable_hlo_passes=algsimp");
  const std::string place = verdict["source_line"];
  Shell("sed -n " + place.substr(place.rfind(':') + 1) +
        "p tests/jax/buried.py");
  EXPECT_THAT(output_, HasSubstr("energy < 0"));
}

TEST_F(Models, CorrectOnesRaiseNoAlarmAndAreJudged) {
  Save(
      "transformer_bf16 cnn recurrent sharded_step sampling regression "
      "differential_equation");
  ASSERT_EQ(Hlofuzz("check " + Path("") + "*.mlir"), 0) << output_;
  ASSERT_EQ(json_["programs"].size(), 7);
  for (const Json& verdict : json_["programs"]) {
    EXPECT_EQ(verdict["verdict"], "right") << verdict["text"];
    EXPECT_GE(verdict["judged_instructions"],
              0.9 * verdict["instructions"].get<double>())
        << verdict["text"];
  }
}

TEST_F(Models, ThePlanOfATrainingStepPasses) {
  ASSERT_EQ(
      Hlofuzz("check --subject jaxlib --property memory-compiled --cases 2 " +
              Save("transformer_bf16")),
      0)
      << output_;
  EXPECT_GE(json_["memory_plans"]["checked"]["plans"], 1) << output_;
  EXPECT_GE(json_["memory_plans"]["checked"]["reads"], 500) << output_;
}

TEST_F(Models, GeneratedArgumentsSuitTheirUse) {
  const std::string path = Save("cnn");
  fs::remove(scratch_ / "cnn.npz");
  ASSERT_EQ(Hlofuzz("check --seed 1 " + path), 0) << output_;
  EXPECT_EQ(Verdict()["arguments"], "");
  EXPECT_EQ(Verdict()["judged_instructions"], Verdict()["instructions"]);
}

TEST_F(Models, BadInputGetsItsPlaceAndCause) {
  constexpr char kSum[] = R"(module {
  func.func public @main(%a: tensor<4xf32>) -> tensor<4xf32> {
    %0 = stablehlo.add %a, %a : tensor<4xf32>
    return %0 : tensor<4xf32>
  }
})";
  EXPECT_EQ(Hlofuzz("check " + Write("a.mlir", absl::StrReplaceAll(
                                                   kSum, {{", %a", ", %b"}}))),
            2);
  EXPECT_THAT(output_, HasSubstr("a.mlir:3:28: use of undeclared"));
  const std::string good =
      Write("good.mlir", absl::StrCat("\xEF\xBB\xBF// Mine.\r\n", kSum));
  EXPECT_EQ(Hlofuzz("check " + good), 0) << output_;
  for (const std::string& unread : {absl::StrCat("See:\n```\n", kSum, "\n```"),
                                    std::string("ML\xEFR\x0D")}) {
    EXPECT_EQ(
        Hlofuzz(absl::StrCat("check ", good, " ", Write("b.txt", unread))), 2);
    EXPECT_EQ(json_["inputs"][1]["status"], "rejected");
  }
  const std::string check =
      absl::StrCat("check ", Write("a.mlir", kSum), " --args ");
  ASSERT_EQ(Shell(PythonOf(kPinnedJaxlib) +
                  " -c 'import numpy, sys; numpy.savez(sys.argv[1], "
                  "x=numpy.ones(5, \"f4\"))' " +
                  Path("b.npz")),
            0);
  EXPECT_EQ(Hlofuzz(check + Path("b.npz")), 2);
  EXPECT_THAT(
      output_,
      HasSubstr(
          "b.npz: array 'x' is float32[5], and argument 0 must be float32[4]"));
  EXPECT_EQ(Hlofuzz(check + Write("c.npz", "PK")), 2);
  EXPECT_THAT(output_, HasSubstr("c.npz: cannot be read"));
}

TEST_F(Models, WhatWasNotJudgedIsNotGreen) {
  EXPECT_EQ(Hlofuzz("check " + Write("a.mlir", R"(module {
  func.func public @main(%a: tensor<4xf32>) -> tensor<4xf32> {
    %0 = stablehlo.custom_call @my_kernel(%a) : (tensor<4xf32>) -> tensor<4xf32>
    return %0 : tensor<4xf32>
  }
})")),
            2);
  EXPECT_EQ(Verdict()["verdict"], "not-judged");
  EXPECT_THAT(Verdict()["reason"], HasSubstr("my_kernel"));
}

TEST_F(Models, ADumpIsOneProgramAndIsLeftAsItIs) {
  const std::string dumping = "XLA_FLAGS=--xla_dump_to=dump ";
  const std::string here = "cd " + Path("") + "; ";
  ASSERT_EQ(Shell(absl::StrCat(here, dumping, PythonOf("0.10.2"),
                               " -c 'import jax, numpy; jax.jit(lambda x: x * "
                               "x < 0)(numpy.arange(64, dtype=\"i2\"))'"
                               " && cp -r dump copy")),
            0)
      << output_;
  EXPECT_EQ(
      Shell(here + dumping +
            Line("hlofuzz",
                 "check dump --seed 1 --cases 1 --subject jaxlib@0.10.2")),
      0)
      << output_;
  ASSERT_EQ(json_["programs"].size(), 1);
  EXPECT_EQ(Verdict()["stage"], "algsimp");
  EXPECT_EQ(Shell(here + "diff -r dump copy"), 0) << output_;
}

// ci/test-package has an installed one, on a third release.
TEST_F(Models, ThePackageWorksWithTheOldestAndTheNewestRelease) {
  for (const char* release : {"0.7.2", kPinnedJaxlib})
    EXPECT_EQ(
        Shell(WithPackage() + PythonOf(release) + " tests/jax/package_test.py"),
        0)
        << output_;
}

}  // namespace

}  // namespace hlofuzz
