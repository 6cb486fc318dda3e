// The command reduce.

#include "absl/strings/str_format.h"
#include "tests/cli_fixture.h"

namespace hlofuzz {
namespace {

// Among its many instructions are an unused domain and a cosine of a sine.
std::string LargeModule() {
  std::string text = R"(HloModule large
sum {
  a = f32[] parameter(0)
  b = f32[] parameter(1)
  ROOT c = f32[] add(a, b)
}
ENTRY e {
  v0 = f32[4] parameter(0), metadata={op_name="input"}
  zero = f32[] constant(0)
)";
  for (int i = 1; i < 300; ++i) {
    const char* opcode = i == 140 ? "sine" : i == 141 ? "cosine" : "negate";
    absl::StrAppendFormat(&text, "  v%d = f32[4] %s(v%d)\n", i, opcode, i - 1);
  }
  return text +
         R"(  unused = f32[4] domain(v77), domain={kind="sharding", entry={replicated}, exit={replicated}}
  ROOT total = f32[] reduce(v299, zero), dimensions={0}, to_apply=sum
}
)";
}

class Reduce : public Cli {
 protected:
  std::string Script(absl::string_view body) const {
    const std::string path =
        Write("test it.sh", absl::StrCat("#!/bin/sh\n", body));
    fs::permissions(scratch_ / "test it.sh", fs::perms::owner_all);
    return " --script " + path;
  }
  std::string Reduced() const {
    return ReadFile(json_["findings"][0]["reproducer"]).value();
  }
  int Instructions() const { return json_["findings"][0]["instructions"]; }

  const std::string reduce_ = "reduce " + Write("large.hlo", LargeModule());
};

TEST_F(Reduce, KeepsWhatTheScriptFailsOn) {
  ASSERT_EQ(Hlofuzz(reduce_ + Script(R"(! grep -q 'cosine(v140)' "$1")")), 0)
      << output_;
  EXPECT_LE(Instructions(), 2);
  EXPECT_THAT(Reduced(), AllOf(HasSubstr("cosine(v140)"), Not(HasSubstr("sum")),
                               Not(HasSubstr("metadata"))));
  EXPECT_EQ(ReadFile(scratch_ / "large.hlo").value(), LargeModule());
  EXPECT_EQ(Hlofuzz("check --cases 50 " + Path("out/large.reduced.hlo")), 0);
}

TEST_F(Reduce, DoesNotSlipToAnotherFailure) {
  const std::string script = Script(R"(
    grep -q ' sine(' "$1" && echo 'Check failed: sine' || echo 'other'
    exit 1)");
  ASSERT_EQ(Hlofuzz(reduce_ + script + " --pattern '^Check f.*: sine$'"), 0);
  EXPECT_LE(Instructions(), 2);
  EXPECT_THAT(Reduced(), HasSubstr(" sine("));
  ASSERT_EQ(Hlofuzz(reduce_ + script), 0);
  EXPECT_THAT(output_, HasSubstr("--pattern can tell failures apart"));

  ASSERT_EQ(
      Hlofuzz(reduce_ + Script(R"(grep -q reduce "$1" && exit 5; exit 6)")), 0);
  EXPECT_THAT(Reduced(), HasSubstr("reduce"));
}

TEST_F(Reduce, GivesAScriptProtosOfAProto) {
  ASSERT_EQ(Hlofuzz("reduce tests/data/jax/*.hlo.pb" +
                    Script(R"(! grep -q all-reduce "$1")")),
            0)
      << output_;
  EXPECT_LE(Instructions(), 6);
  EXPECT_THAT(Reduced(),
              AllOf(HasSubstr("all-reduce"), Not(HasSubstr("HloModule"))));
  EXPECT_EQ(Hlofuzz("check --cases 20 " + Path("out") + "/*.reduced.pb"), 0);
}

TEST_F(Reduce, KeepsItsBestResultWhenInterrupted) {
  const std::string script = Script(absl::StrCat(
      "grep -q cosine \"$1\" || exit 0\n"
      "[ $(wc -l <\"$1\") -lt 300 ] && echo >>",
      Path("runs"),
      "\n"
      "[ $(cat ",
      Path("runs"), " | wc -l) -ge 2 ] && kill -INT $(cat ", Path("pid"),
      ")\n"
      "exit 1\n"));
  EXPECT_EQ(
      Shell(absl::StrCat("sh -c ", ShellQuote(absl::StrCat(
                                       "echo $$ >", Path("pid"), "; exec ",
                                       Line("hlofuzz", reduce_ + script))))),
      130)
      << output_;
  EXPECT_THAT(output_, HasSubstr("cut short"));
  EXPECT_THAT(Reduced(), HasSubstr("cosine"));
  EXPECT_LT(Instructions(), 300);
}

TEST_F(Reduce, StopsAtItsDeadlineThoughTheScriptHangs) {
  ASSERT_EQ(
      Hlofuzz(reduce_ + " --time 3s --case-timeout 1h" +
              Script(R"([ $(wc -l <"$1") -lt 300 ] && sleep 1000; exit 1)")),
      0)
      << output_;
  EXPECT_THAT(output_, HasSubstr("cut short"));
  EXPECT_THAT(Reduced(), HasSubstr("ENTRY"));
}

TEST_F(Reduce, SaysWhyThereIsNothingToReduce) {
  const auto refusal = [&](const std::string& arguments) {
    EXPECT_EQ(Hlofuzz(arguments), 2) << arguments;
    return output_;
  };
  EXPECT_THAT(refusal(reduce_ + " --script true"), HasSubstr("succeeds on it"));
  EXPECT_THAT(refusal(reduce_ + " --script no-such-program"),
              HasSubstr("cannot be run"));
  EXPECT_THAT(refusal(reduce_ + " --script false --pattern x"),
              HasSubstr("doesn't match"));
  EXPECT_THAT(refusal(reduce_ + " --script false --pattern '('"),
              HasSubstr("no regular expression"));
  EXPECT_THAT(refusal(reduce_ + " --subject native --cases 50"),
              HasSubstr("no property fails"));
  EXPECT_THAT(refusal("reduce nowhere.hlo"), HasSubstr("nowhere.hlo"));
  EXPECT_EQ(Shell(absl::StrCat(Program("hlofuzz"), " ", reduce_,
                               " --script false --out ", Path("large.hlo"))),
            2);
  EXPECT_EQ(ReadFile(scratch_ / "large.hlo").value(), LargeModule());
}

TEST_F(Reduce, FindsTheFailureOfAPlainModule) {
  if (!kHasXla) GTEST_SKIP() << "this build has no XLA";
  ASSERT_EQ(Hlofuzz(reduce_ + " --seed 1"), 0) << output_;
  EXPECT_EQ(json_["findings"][0]["id"], "unused-domain");
  EXPECT_LE(Instructions(), 2);
  EXPECT_THAT(Reduced(), HasSubstr("unused = "));
  EXPECT_EQ(Hlofuzz("replay --no-known " + Path("out/large.reduced.hlo")), 1);
}

TEST_F(Reduce, DropsAReproducersEditsToo) {
  const std::string reproducer =
      Write("found.hlo",
            "// hlofuzz-reproducer: 1\n// subject: delays-new\n"
            "// property: schedule-update\n// edit: add-control v3 -> v9\n"
            "// edit: add e: x = negate(v5)\n// edit: add e: y = negate(v7)\n" +
                LargeModule());
  ASSERT_EQ(Faulty("reduce " + reproducer), 0) << output_;
  EXPECT_EQ(json_["findings"][0]["rule"], "update-places-late");
  EXPECT_LE(Instructions(), 3);
  EXPECT_THAT(Reduced(), Not(HasSubstr("add-control")));
  EXPECT_EQ(Faulty("replay " + Path("out/found.reduced.hlo")), 1);
}

}  // namespace
}  // namespace hlofuzz
