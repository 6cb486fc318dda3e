// Compiles and runs what "replay --export gtest" writes.

#include <cstring>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "report/gtest_file.h"
#include "runner/campaign/tapes.h"
#include "runner/process/sandbox.h"
#include "subject/builtin.h"
#include "tests/cli_fixture.h"

namespace hlofuzz {
namespace {

class Export : public XlaCli {
 protected:
  int Compile(const char* source) {
    return Shell(absl::StrCat("ci/build-exported-test ", Path(source), " ",
                              Path("exported")));
  }
};

TEST_F(Export, EachKnownDefectOnValidModulesFailsItsTest) {
  ASSERT_EQ(Hlofuzz("replay corpus/known/parse-reshape-count.hlo "
                    "$(grep -LE '^// (encoding:|property: "
                    "(memory|ordering|dataflow)-|actual: .*a promise about)' "
                    "corpus/known/* | grep -v "
                    "-e /jaxlib- -e /sharded-) --export gtest"),
            0)
      << output_;
  const size_t findings = Findings().size();
  EXPECT_THAT(ReadFile(scratch_ / "out/findings_test.cc").value(),
              Not(HasSubstr("hlofuzz::")));
  ASSERT_EQ(Compile("out/findings_test.cc"), 0) << output_;
  ASSERT_EQ(Shell(Path("exported") + " --gtest_list_tests | sed -n 's/^  //p'"),
            0);
  const std::vector<std::string> names =
      absl::StrSplit(output_, '\n', absl::SkipEmpty());
  EXPECT_GE(names.size(), 15);
  EXPECT_EQ(names.size(), findings);
  for (const std::string& name : names) {
    // One of the defects is a hang.
    EXPECT_NE(
        Shell(absl::StrCat("ulimit -c 0; ulimit -t 10; ", Path("exported"),
                           " --gtest_filter='*.", name, "'")),
        0)
        << name;
    EXPECT_THAT(output_, HasSubstr("[ RUN      ]"));
  }
}

// As a crash, a case gets every check that its property's tests can have.
TEST_F(Export, CasesThatPassGiveTestsThatPass) {
  constexpr int kCasesEach = 12;
  Sandbox sandbox(BuiltinSubjects(), {});
  GtestFile file;
  int tests = 0;
  for (const Target& target : TargetsOf(BuiltinSubjects(), AllProperties())) {
    if (target.subject->name() != "xla") continue;
    const char* name = target.property->name;
    // The passes are many, and share one writer.
    const int wanted = target.property->passes.empty() ? kCasesEach : 2;
    for (int round = 0, taken = 0; round < 500 && taken < wanted; ++round) {
      Sampler sampler(RandomTape(1, name, round));
      const Case drawn = GenerateCase(*target.property, sampler);
      if (drawn.InstructionCount() > 30 || drawn.steps.size() > 20) continue;
      const Outcome outcome = sandbox.Run(target, drawn);
      if (IsSkip(outcome.status()) || outcome.value()) continue;
      ++taken;
      const absl::Status added = file.Add(
          absl::StrCat(name, round), {"xla", name, {kCrash, "", ""}, drawn});
      const std::string family(name, std::strcspn(name, "-"));
      EXPECT_EQ(added.ok(),
                !IsOneOf(family, {"token", "partition", "memory", "ordering",
                                  "dataflow", "scheduler", "graph"}))
          << added;
      tests += added.ok();
    }
  }
  EXPECT_GT(tests, 150);
  Write("passing_test.cc", file.Write());
  ASSERT_EQ(Compile("passing_test.cc"), 0) << output_;
  EXPECT_EQ(Shell(Path("exported") + " --gtest_brief=1 2>/dev/null"), 0)
      << output_;
  EXPECT_THAT(output_, HasSubstr(absl::StrCat("PASSED  ] ", tests, " tests")));
}

TEST_F(Cli, ExportsNothingOfACaseThatPasses) {
  EXPECT_EQ(Hlofuzz("replay corpus/regression --export gtest"), 2);
  EXPECT_THAT(output_, HasSubstr("no finding to export"));
}

}  // namespace
}  // namespace hlofuzz
