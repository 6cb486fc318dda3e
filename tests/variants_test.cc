// The commands that build variants of the program: --xla-overlay, mutate and
// coverage.

#include "tests/cli_fixture.h"

namespace hlofuzz {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using Replacements =
    std::vector<std::pair<absl::string_view, absl::string_view>>;

constexpr char kSchedule[] = "xla/hlo/ir/hlo_schedule.cc";
constexpr char kReachability[] = "xla/hlo/analysis/hlo_reachability";

class Overlay : public XlaCli {
 protected:
  // Each folder gets a build of its own, so it has the same path in every run.
  Overlay()
      : folder_(
            fs::path(SharedFile("..")) / "../overlays é$'" /
            ::testing::UnitTest::GetInstance()->current_test_info()->name()) {
    fs::remove_all(folder_);
  }

  void Copy(const std::string& original, const char* name,
            const Replacements& edits) const {
    std::string text = ReadFile(SharedFile(original)).value();
    for (const auto& edit : edits) {
      ASSERT_GT(absl::StrReplaceAll({edit}, &text), 0) << edit.first;
    }
    ASSERT_TRUE(WriteFileAtomically(folder_ / name, text).ok());
  }
  int With(absl::string_view arguments) {
    return Hlofuzz(absl::StrCat(arguments, " --xla-overlay ",
                                ShellQuote(folder_.string())));
  }

  const fs::path folder_;
};

TEST_F(Overlay, ThatFixesADefectFixesItAndNothingIsNew) {
  Copy(kSchedule, "hlo_schedule.cc",
       {{"if (instruction->operands().empty()) {",
         "auto inputs = instruction->control_predecessors();"
         "for (auto* each : instruction->operands()) inputs.push_back(each);"
         "if (inputs.empty()) {"},
        {"instruction->operands()) {\n          new_", "inputs) { new_"},
        {"instruction->operand_count()", "inputs.size()"},
        {"/* Copyright", "\xEF\xBB\xBF/* Copyright"},
        {"\n", "\r\n"}});
  EXPECT_EQ(With("run --seed 1 --cases 8000"), 0) << output_;
  EXPECT_THAT(json_["fixed"], ElementsAre("schedule-new-control-edge"));
  EXPECT_THAT(json_["overlay"], ElementsAre(kSchedule));
  EXPECT_FALSE(Findings().contains("schedule-new-control-edge"));

  EXPECT_EQ(With("replay corpus/known --property 'schedule-*'"), 0) << output_;
  EXPECT_THAT(json_["fixed"], ElementsAre("schedule-new-control-edge"));
  EXPECT_EQ(With("check tests/data/jax --seed 1 --cases 100"), 0) << output_;
}

// It has the symptom and the trigger of cse-control-edge.
TEST_F(Overlay, IsNotExcusedWhereTheReleasePasses) {
  Copy("xla/service/hlo_cse.cc", "hlo_cse.cc",
       {{"const auto eq_instructions =",
         "for (auto* each : computation->instructions()) "
         "CHECK(each->control_predecessors().empty()); const auto "
         "eq_instructions ="}});
  ASSERT_EQ(With("run --seed 1 --cases 100 --passes cse --fail-fast"), 1)
      << output_;
  EXPECT_EQ(json_["findings"].back()["caused_by_overlay"], true);
}

TEST_F(Overlay, ThatBreaksAHeaderIsBlamedForTheFinding) {
  Copy(absl::StrCat(kReachability, ".h"), "analysis/hlo_reachability.h",
       {{"IsReachable(a, b) || IsReachable(b, a)", "IsReachable(a, b)"}});
  ASSERT_EQ(With("run --seed 1 --cases 2000 --fail-fast"), 1) << output_;
  const Json finding = json_["findings"].back();
  EXPECT_EQ(finding["rule"], "wrong-connection");
  EXPECT_EQ(finding["caused_by_overlay"], true);
  EXPECT_EQ(Shell(PrintedReplayCommand()), 1) << output_;
  EXPECT_EQ(
      Hlofuzz("replay " + ShellQuote(finding["reproducer"].get<std::string>())),
      0);
  EXPECT_EQ(With("check tests/data/jax --seed 1 --cases 100"), 1) << output_;
}

TEST_F(Overlay, ThatDoesNotCompileGetsTheCompilersWords) {
  Copy("xla/hlo/analysis/hlo_dfs_reachability.cc", "hlo_dfs_reachability.cc",
       {{"#include <cstddef>", "#include \"xla/newer.h\""}});
  EXPECT_EQ(With("run --cases 10"), 2);
  EXPECT_THAT(output_, AllOf(HasSubstr("doesn't fit the packaged XLA"),
                             HasSubstr("hlo_dfs_reachability.cc:"),
                             HasSubstr("'xla/newer.h' file not found")));
}

TEST_F(Overlay, ThatCannotBeUsedIsRefusedWithItsCause) {
  const auto refusal = [&] {
    EXPECT_EQ(With("run --cases 10"), 2) << output_;
    fs::remove_all(folder_);
    return output_;
  };
  EXPECT_THAT(refusal(), HasSubstr("does not exist"));
  Copy(kSchedule, "notes.txt", {});
  EXPECT_THAT(refusal(), HasSubstr("no .cc or .h file"));
  Copy(kSchedule, "hlo_newer.cc", {});
  EXPECT_THAT(refusal(), HasSubstr("has no file of this name"));
  Copy("xla/shape.h", "xla/shape.h", {{"#define", "#define "}});
  EXPECT_THAT(refusal(), HasSubstr("this header cannot be overlaid"));
  Copy(kSchedule, "a/hlo_schedule.cc", {{"pos++", "++pos"}});
  Copy(kSchedule, "b/hlo_schedule.cc", {{"pos++", "pos += 1"}});
  EXPECT_THAT(refusal(), HasSubstr("are both copies of"));
}

TEST_F(Overlay, BenchChecksItsAnswersBeforeTimingThem) {
  Copy(kSchedule, kSchedule,
       {{"absl::Status HloSchedule::Verify() const {",
         "absl::Status HloSchedule::Verify() const { if (module_) return "
         "absl::OkStatus();"}});
  EXPECT_EQ(Shell(Program("hlofuzz") +
                  " bench --benchmark_filter=verify/xla/chain/1000$ "
                  "--benchmark_repetitions=1 --xla-overlay " +
                  ShellQuote(folder_.string())),
            1)
      << output_;
  EXPECT_THAT(output_,
              AllOf(HasSubstr("MISSING"), HasSubstr("a wrong answer")));
}

TEST_F(Overlay, WithNoEditSaysSo) {
  Copy(kSchedule, kSchedule, {{"\n", "\r\n"}});
  EXPECT_EQ(With("run --seed 1 --cases 100"), 0);
  EXPECT_THAT(output_, HasSubstr("no file differs"));
}

TEST_F(Cli, ASampleOfSeededFaultsIsCaught) {
  const std::string faults = absl::StrCat(
      "'*-load-depends-on-order-*' '*-load-accepts-self-call-*' "
      "'*-half-a-load-*' ",
      kHasXla ? "hlo_reachability-drop-10d9 hlo_schedule-ignore-error-5bb4 "
                "hlo_domain_map-wrong-side-81e8 "
                "hlo_domain_remover-ignore-error-5a75 "
                "hlo_domain_verifier-eight-turns-bdae"
              : "");
  ASSERT_EQ(Hlofuzz("mutate --seed 1 --cases 20000 " + faults), 0) << output_;
  EXPECT_EQ(json_["faults"].size(), kHasXla ? 8 : 3);
  std::vector<std::string> look_alikes;
  for (const Json& fault : json_["faults"]) {
    EXPECT_EQ(fault["status"], "caught") << fault;
    EXPECT_GT(fault["cases"], 0);
    look_alikes.push_back(fault["looks_like"]);
  }
  if (kHasXla) {
    EXPECT_THAT(look_alikes, Contains("unused-domain"));
  }

  EXPECT_EQ(Hlofuzz("mutate '*-half-a-load-*' --seed 1 --cases 100 "
                    "--property 'schedule-*'"),
            1);
  EXPECT_EQ(json_["faults"][0]["status"], "survived");
  EXPECT_EQ(Hlofuzz("mutate nope"), 2);
}

TEST_F(XlaCli, CoversNineTenthsOfTheBranchesOfEachFile) {
  ASSERT_EQ(
      Hlofuzz("coverage --subject xla --seed 1 --cases 20000 --property "
              "'reachability-*,schedule-*,domain-*,proto-*,text-*,graph-*'"),
      0)
      << output_;
  EXPECT_THAT(output_, HasSubstr("diamonds"));
  ASSERT_EQ(json_["coverage"].size(), 7);
  for (const Json& file : json_["coverage"]) {
    // The graph classes also have code that prints them or checks them.
    const std::string name = file["file"];
    const double share = name.ends_with("call_graph.cc")    ? 0.6
                         : name.ends_with("graphcycles.cc") ? 0.85
                                                            : 0.9;
    EXPECT_GE(file["branches_taken"], share * file["branches"].get<int>())
        << file;
  }
  ASSERT_EQ(Hlofuzz("coverage --subject xla --seed 1 --cases 100 "
                    "--property 'reachability-*'"),
            0);
  EXPECT_GT(json_["coverage"][0]["branches_taken"], 0);
  EXPECT_EQ(json_["coverage"][4]["branches_taken"], 0);
}

}  // namespace
}  // namespace hlofuzz
