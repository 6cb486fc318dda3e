// `check` on the memory plan of a dump.

#include "absl/strings/str_replace.h"
#include "tests/cli_fixture.h"

namespace hlofuzz {

namespace {

constexpr char kOptimized[] =
    "module_0006.jit_step.cpu_after_optimizations.txt";
constexpr char kAssignment[] =
    "module_0006.jit_step.cpu_after_optimizations-buffer-assignment.txt";

class Dumps : public Cli {
 protected:
  // Of the plan in tests/data, with one change.
  int CheckWith(absl::string_view old, absl::string_view changed,
                const char* named = kOptimized) {
    Write(kOptimized,
          ReadFile(absl::StrCat("tests/data/plan/", kOptimized)).value());
    Write(kAssignment,
          absl::StrReplaceAll(
              ReadFile(absl::StrCat("tests/data/plan/", kAssignment)).value(),
              {{old, changed}}));
    return Hlofuzz("check --seed 1 --cases 20 " + Path(named));
  }
  int64_t CheckedPlans() const {
    return json_["memory_plans"]["checked"]["plans"];
  }
};

TEST_F(Dumps, ARealPlanPassesInEveryForm) {
  EXPECT_EQ(CheckWith("\n", "\r\n"), 0) << output_;
  EXPECT_EQ(CheckedPlans(), 1);
  EXPECT_EQ(CheckWith("\n", "\n\n", kAssignment), 0) << output_;
  EXPECT_EQ(CheckedPlans(), 1);
  EXPECT_EQ(Hlofuzz("check tests/data/jax --property memory-dump"), 0)
      << output_;
  EXPECT_EQ(CheckedPlans(), 1);
}

TEST_F(Dumps, AMovedValueIsFoundReplayedAndDrawn) {
  ASSERT_EQ(CheckWith("dot_general.1 @0> (size=64,offset=1408)",
                      "dot_general.1 @0> (size=64,offset=1888)"),
            1)
      << output_;
  const Json finding = json_["findings"][0];
  EXPECT_EQ(finding["rule"], "overwrites-value");
  EXPECT_EQ(finding["actual"],
            "the dot dot_general.1 has written dot_general.1 over "
            "dot_general.0, in bytes 1888 to 1919 of allocation 17");
  const std::string replay = PrintedReplayCommand();
  EXPECT_EQ(Shell(absl::StrCat(Program("hlofuzz"), " report ", Path("out"),
                               " --html ", Path("page.html"))),
            0)
      << output_;
  EXPECT_THAT(Read("page.html"),
              AllOf(HasSubstr("<rect class=\"victim\""),
                    HasSubstr("dot_general.0</span> is overwritten by")));
  EXPECT_EQ(Shell(replay), 1) << output_;
  EXPECT_THAT(output_, HasSubstr("over dot_general.0"));
}

TEST_F(Dumps, ABrokenPlanIsRefusedWithItsLine) {
  EXPECT_EQ(CheckWith("offset=1856", "offset=?"), 2);
  EXPECT_THAT(output_, HasSubstr("buffer-assignment.txt:"));
}

TEST_F(Dumps, WhatAPlanLeavesOutIsNotCountedAsPassed) {
  EXPECT_EQ(CheckWith(" dot_general.1 @0>", " elsewhere @0>"), 0) << output_;
  EXPECT_THAT(output_,
              HasSubstr("the plan leaves out some of the module's values"));
}

}  // namespace

}  // namespace hlofuzz
