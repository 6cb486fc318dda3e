// `eval`, and what the reports say of values.

#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/substitute.h"
#include "hlo/testing.h"
#include "tests/cli_fixture.h"

namespace hlofuzz {

namespace {

constexpr char kQuotient[] = R"(// arg: s32[2] {6, 0}
e {
  p = s32[2] parameter(0)
  q = s32[2] divide(p, p)
  z = c64[] constant((-0, 0.1))
  ROOT r = (s32[2], c64[]) tuple(q, z)
})";

TEST_F(Cli, EvalPrintsResultsAndWhatIsUnspecified) {
  ASSERT_EQ(Hlofuzz("eval " + Write("a.hlo", kQuotient)), 0) << output_;
  EXPECT_THAT(
      output_,
      AllOf(HasSubstr("\ns32[2] {1, ?}\nc64[] (-0.0, 0.1)\n"),
            HasSubstr("Judged 66.6% of 3 elements"),
            HasSubstr("1 element not judged: an integer is divided by zero")));
  const Json input = json_["inputs"][0];
  EXPECT_EQ(input["values"],
            Json::parse(R"j([{"shape": "s32[2]", "elements": ["1", "?"]},
                                             {"shape": "c64[]", "elements": ["(-0.0, 0.1)"]}])j"));
  EXPECT_DOUBLE_EQ(input["judged"], 2.0 / 3);

  ASSERT_EQ(
      Hlofuzz("eval " + Write("b.hlo", "\xEF\xBB\xBF\r\n" +
                                           absl::StrReplaceAll(
                                               kQuotient, {{"\n", "\r\n"}}))),
      0);
  EXPECT_EQ(json_["inputs"][0]["values"], input["values"]);
}

TEST_F(Cli, EvalDrawsTheArgumentsThatAreMissing) {
  const std::string path = Write("a.hlo", "e {\np = f8e5m2[9] parameter(0)\n}");
  const auto values = [&](const char* flags) {
    EXPECT_EQ(Hlofuzz(absl::StrCat("eval ", flags, path)), 0) << output_;
    EXPECT_THAT(output_, HasSubstr("// arg: f8e5m2[9] {"));
    return json_["inputs"][0]["values"];
  };
  EXPECT_EQ(values(""), values(""));
  EXPECT_NE(values(""), values("--seed 2 "));
}

TEST_F(Cli, DrawnArgumentsLeaveAChainOfLayersJudged) {
  std::string text = "e {\nx0 = f32[8,8] parameter(0)\n";
  for (int i = 1; i <= 20; ++i) {
    text += absl::Substitute(
        "w$0 = f32[8,8] parameter($0)\nd$0 = f32[8,8] dot(x$1, w$0), "
        "lhs_contracting_dims={1}, rhs_contracting_dims={0}\n"
        "x$0 = f32[8,8] exponential-minus-one(d$0)\n",
        i, i - 1);
  }
  ASSERT_EQ(Hlofuzz("eval " + Write("a.hlo", text + "}")), 0) << output_;
  EXPECT_EQ(json_["inputs"][0]["judged"], 1);
  EXPECT_THAT(output_, Not(HasSubstr("nan")));
}

TEST_F(Cli, EvalSaysWhyItGivesNothing) {
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {"// arg: f32[] 1\ne {\np = s32[] parameter(0)\n}",
            "a.hlo:1: p needs s32[]"},
           {"e {\n// arg: s32[] 1\np = s32[] parameter(0)\n}",
            "a.hlo:2: an 'arg' line must come before"},
           {"e {\np = s32[] constant(1)\nr = s32[2] not(p)\n}",
            "a.hlo: line 3: instruction r: it gives s32[], not s32[2]"},
           {"e {\nr = s32[99999,99999] iota(), iota_dimension=0\n}",
            "elements at one time"}}) {
    EXPECT_EQ(Hlofuzz("eval " + Write("a.hlo", text)), 2) << text;
    EXPECT_THAT(output_, HasSubstr(message));
    EXPECT_FALSE(json_["inputs"][0].contains("values"));
  }
  // Words are only a comment.
  EXPECT_EQ(Hlofuzz("check --cases 1 " +
                    Write("a.hlo",
                          "// arg: a weight\ne {\np = s32[] parameter(0)\n}")),
            0)
      << output_;
  EXPECT_EQ(Hlofuzz("eval --subject native " + Write("a.hlo", kQuotient)), 2);
  EXPECT_THAT(output_, HasSubstr("one subject that runs programs"));
}

TEST_F(XlaCli, EvalAsksASubject) {
  ASSERT_EQ(Hlofuzz("eval --subject xla " + Write("a.hlo", kQuotient)), 0)
      << output_;
  EXPECT_EQ(json_["inputs"][0]["values"][0]["elements"], (Json{"1", "-1"}));
  EXPECT_EQ(json_["inputs"][0]["values"][1]["elements"][0], "(-0.0, 0.1)");
}

TEST_F(XlaCli, GeneratedProgramsShowTheEvaluatorsDefectsAndNothingNew) {
  ASSERT_EQ(Hlofuzz("run --property evaluator-values --seed 1 --cases 30000"),
            0)
      << output_;
  // One more needs layouts, which they don't have.
  EXPECT_EQ(json_["findings"].size(), 9) << output_;
}

TEST_F(Cli, ACommandsValuesAreJudgedWithoutXla) {
  const auto check = [&](const char* initial, const char* command) {
    return Hlofuzz(absl::StrCat(
        "check --subject native --seed 1 --cases 2 --markdown ", Path("md"),
        " --junit ", Path("xml"), " --pass-command ", ShellQuote(command), " ",
        Write("a.hlo", absl::StrCat(R"(sum {
      a = s32[] parameter(0)
      b = s32[] parameter(1)
      ROOT c = s32[] add(a, b)
    }
    ENTRY e {
      p = s32[4] parameter(0)
      z = s32[] constant()",
                                    initial, R"()
      s = s32[] reduce(p, z), dimensions={0}, to_apply=sum
      ROOT r = s32[] negate(s)
    })"))));
  };
  EXPECT_EQ(check("0", "sed 's/add(a, b)/add(b, a)/'"), 0) << output_;
  EXPECT_EQ(json_["inputs"][0]["judged"], 1);

  EXPECT_EQ(check("0", "sed 's/ negate(/ copy(/'"), 1) << output_;
  EXPECT_EQ(json_["findings"][0]["rule"], "wrong-value");
  EXPECT_EQ(Shell(PrintedReplayCommand()), 1) << output_;

  EXPECT_EQ(check("0", "sed 's/dimensions={0}/dimensions={}/'"), 1) << output_;
  EXPECT_EQ(json_["findings"][0]["rule"], "invalid-output");

  EXPECT_EQ(check("1", "sed 's/ negate(/ copy(/'"), 0) << output_;
  EXPECT_EQ(json_["inputs"][0]["judged"], 0);
  EXPECT_EQ(json_["passes"]["command"]["compared"], 0);
  const std::string printed = output_;
  ASSERT_EQ(Shell(absl::StrCat(Program("hlofuzz"), " report ", Path("out"),
                               " --html ", Path("html"))),
            0)
      << output_;
  for (const std::string& report :
       {printed, Read("md"), Read("xml"), Read("html")})
    EXPECT_THAT(report, AllOf(HasSubstr("Judged 0% of"),
                              HasSubstr("initial value is not its identity")));
}

// Their authors ask for equal elements, or for close ones.
bool Agree(const std::string& computed, const std::string& expected,
           const std::string& shape, bool must_be_equal) {
  const auto parts = [](const std::string& text) -> std::vector<std::string> {
    return absl::StrSplit(text, absl::ByAnyChar("(, )"), absl::SkipEmpty());
  };
  if (shape[0] == 's' || shape[0] == 'u' || shape[0] == 'p')
    return computed == expected;
  const double epsilon = absl::StartsWith(shape, "bf16")  ? 0x1p-7
                         : absl::StartsWith(shape, "f16") ? 0x1p-10
                                                          : 0x1p-23;
  return std::ranges::equal(
      parts(computed), parts(expected),
      [&](const std::string& a, const std::string& b) {
        const double x = std::strtod(a.c_str(), nullptr),
                     y = std::strtod(b.c_str(), nullptr);
        return a == b || x == y ||
               (!must_be_equal &&
                std::abs(x - y) <= std::max(1e-4, 16 * epsilon * std::abs(y)));
      });
}

// Each result is a list of pairs: what was computed, and what its authors
// expect.
TEST_F(Cli, EvalAgreesWithStableHlosTestPrograms) {
  const std::string folder = absl::StrCat(kSharedInputs, "/stablehlo");
  if (!IsFolder(folder)) GTEST_SKIP() << folder << " is absent";
  ASSERT_EQ(Hlofuzz("eval " + folder + "/*.hlo"), 0);
  int counted = 0;
  for (const Json& input : json_["inputs"]) {
    const bool must_be_equal =
        absl::StartsWith(ReadFile(input["path"]).value(), "// pairs: equal");
    const Json& values = input["values"];
    int elements = 0, judged = 0;
    for (size_t pair = 0; pair < values.size(); pair += 2) {
      for (size_t i = 0; i < values[pair]["elements"].size(); ++i, ++elements) {
        const std::string computed = values[pair]["elements"][i];
        if (computed == "?") continue;
        ++judged;
        ASSERT_TRUE(Agree(computed, values[pair + 1]["elements"][i],
                          values[pair]["shape"], must_be_equal))
            << input["path"] << " has " << computed << " at " << i;
      }
    }
    counted += 2 * judged >= elements;
  }
  EXPECT_GE(100 * counted, 98 * std::ssize(json_["inputs"]));
}

}  // namespace

}  // namespace hlofuzz
