#include <algorithm>

#include "absl/strings/str_replace.h"
#include "hlo/graph.h"
#include "hlo/testing.h"
#include "reduce/reducer.h"
#include "reference/reachability.h"
#include "subject/builtin.h"
#include "triage/diagnosis.h"
#include "triage/reproducer.h"

namespace hlofuzz {
namespace {

using ::testing::HasSubstr;

// Format 1, as released. Every later release must read it.
constexpr char kReproducer[] = R"(// hlofuzz-reproducer: 1
// subject: xla
// property: schedule-update
// rule: update-fails: Update succeeds
// expected: a repaired schedule
// actual: INTERNAL: no
// edit: add e: x = negate(p)
// edit: schedule e: (p, x)
HloModule m, is_scheduled=true
ENTRY e {
  ROOT p = f32[] parameter(0)
}
)";

TEST(Reproducer, ReadsWhatItWritesHoweverItWasSaved) {
  for (const std::string& text :
       {std::string(kReproducer),
        absl::StrReplaceAll(kReproducer, {{"\n", "\r"}}),
        absl::StrReplaceAll(kReproducer, {{"\n", " \r\n\r\n"}}),
        absl::StrCat("\xEF\xBB\xBF// my note\n", kReproducer)}) {
    const Reproducer read = ReadReproducer(text, "f").value();
    EXPECT_EQ(read.failure.actual, "INTERNAL: no");
    EXPECT_EQ(read.test_case.InstructionCount(), 2);
    EXPECT_EQ(WriteReproducer(read), kReproducer);
  }
}

TEST(Reproducer, ErrorsNameTheLine) {
  const auto error = [](absl::string_view from, absl::string_view to) {
    return ErrorOf(
        ReadReproducer(absl::StrReplaceAll(kReproducer, {{from, to}}), "f"));
  };
  EXPECT_THAT(error("reproducer: 1", "reproducer: 3"),
              HasSubstr("f:1: format version 3"));
  EXPECT_THAT(error("edit: add", "edit: ad"), HasSubstr("f:7: unknown edit"));
  EXPECT_THAT(error("subject: xla", "subject: \x01"),
              HasSubstr("f:2: that is no name"));
  EXPECT_THAT(error("// subject: xla", ""), HasSubstr("must name a subject"));
}

TEST(Reproducer, AMessageCannotBreakOutOfItsComment) {
  Reproducer reproducer = ReadReproducer(kReproducer, "f").value();
  reproducer.failure.actual = "a\n// edit: remove p\rHloModule";
  EXPECT_EQ(ReadReproducer(WriteReproducer(reproducer), "f")
                .value()
                .test_case.steps.size(),
            2);
}

TEST(Signature, IgnoresNamesAndLinesButNotTheCheck) {
  const auto signature = [](absl::string_view message) {
    return Signature(
        {&NativeSubject(), FindProperty("schedule-update")},
        Failure({"update-fails", ""}, "", absl::InternalError(message)));
  };
  const std::string first =
      signature("RET_CHECK failure (x/a.cc:1) at(pred) < 2 p is late");
  EXPECT_EQ(first,
            signature("RET_CHECK failure (y/a.cc:9) at(pred) < 2 q.7 is late"));
  EXPECT_NE(
      first,
      signature("RET_CHECK failure (x/a.cc:1) at(operand) < 2 p is late"));
  EXPECT_EQ(SiteOfCheck("12:00: F dir/b.cc:7] Check failed: x.ok() name"),
            "b.cc x.ok()");
}

class DiagnoseTest : public ::testing::Test {
 protected:
  DiagnoseTest() {
    const absl::Span<const Trigger> triggers = AllTriggers();
    for (const auto& [trigger, rule] :
         {std::pair{"control-edge-on-domain", "fails"},
          {"unused-domain", "left"}}) {
      known_.push_back({.id = trigger,
                        .trigger = &*std::ranges::find(
                            triggers, std::string(trigger), &Trigger::name),
                        .symptoms = {{"domain-*", rule}},
                        .reproducer = {.subject = "native"}});
    }
  }

  // `rule_of` gives the rule that a case breaks, or null.
  std::string IdOf(const char* (*rule_of)(const Module&)) {
    const auto run = [&](const Case& c) -> Outcome {
      const char* rule = rule_of(c.module);
      return rule ? Verdict(Failure({rule, ""}, "", "")) : kPassed;
    };
    const Case both = {
        Parse("e { ROOT p = f32[] parameter(0) d = f32[] domain(p)", kDomain01,
              ", control-predecessors={p} }")};
    return Diagnose(known_, {&NativeSubject(), FindProperty("domain-remove")},
                    both, **run(both), run)
        .id;
  }

  static bool HasEdge(const Module& m) {
    return !m[1].control_predecessors.empty();
  }
  static bool IsUnused(const Module& m) { return UseCounts(m)[1] == 0; }

  std::vector<KnownDefect> known_;
};

TEST_F(DiagnoseTest, KnownIfTheCasePassesWithoutTheTrigger) {
  EXPECT_EQ(
      IdOf([](const Module& m) { return HasEdge(m) ? "fails" : nullptr; }),
      "control-edge-on-domain");
  EXPECT_EQ(IdOf([](const Module& m) {
              return HasEdge(m) ? "fails" : IsUnused(m) ? "left" : nullptr;
            }),
            "unused-domain");
}

TEST_F(DiagnoseTest, NewIfOnlyTheSymptomOrOnlyTheTriggerMatches) {
  EXPECT_EQ(IdOf([](const Module&) { return "fails"; }), "native-domain-fails");
  EXPECT_EQ(
      IdOf([](const Module& m) { return HasEdge(m) ? "other" : nullptr; }),
      "native-domain-other");
}

TEST_F(DiagnoseTest, FindsANewFailureBehindAKnownOne) {
  EXPECT_EQ(
      IdOf([](const Module& m) { return HasEdge(m) ? "fails" : "other"; }),
      "native-domain-other");
}

class OneKnownEdge : public ::testing::Test {
 protected:
  // The case fails with its control edge, and ends as `without` otherwise.
  std::string IdIf(const Outcome& without,
                   const CaseRunner& on_release = nullptr) {
    const std::vector<KnownDefect> known = {
        KnownDefectOf({.subject = "native",
                       .other_lines = {{"defect", "listed"},
                                       {"trigger", "control-edge"},
                                       {"symptom", "* fails"},
                                       {"symptom", other_symptom_}}},
                      "f")
            .value()};
    const Case edge = {
        Parse("e { p = f32[] parameter(0) n = f32[] negate(p), "
              "control-predecessors={p} }")};
    return Diagnose(
               known, {&NativeSubject(), FindProperty("domain-map")}, edge,
               kFailure, [&](const Case&) { return without; }, on_release)
        .id;
  }
  static Outcome Unjudged(const char* rule) {
    Outcome outcome = kPassed;
    outcome.unjudged.push_back({rule, "too hard"});
    return outcome;
  }

  const Failure kFailure = {{"fails", ""}, "", ""};
  std::string other_symptom_ = "* crash file.cc*";
};

TEST_F(OneKnownEdge, IsKnownOnlyIfItsRuleIsJudgedWithoutTheTrigger) {
  EXPECT_EQ(IdIf(kPassed), "listed");
  EXPECT_EQ(IdIf(Unjudged("another-rule")), "listed");
  EXPECT_EQ(IdIf(Unjudged("fails")), "native-domain-fails");
  EXPECT_EQ(IdIf(Skip("too hard")), "native-domain-fails");
}

TEST_F(OneKnownEdge, IsKnownUnderAnOverlayOnlyIfTheReleaseFailsAlike) {
  const auto id_if_release = [&](const Outcome& outcome) {
    return IdIf(kPassed, [&](const Case&) { return outcome; });
  };
  Failure elsewhere = kFailure;
  elsewhere.site = "elsewhere";
  EXPECT_EQ(id_if_release(kFailure), "listed");
  EXPECT_EQ(id_if_release(kPassed), "native-domain-fails");
  EXPECT_EQ(id_if_release(elsewhere), "native-domain-fails");
}

TEST_F(OneKnownEdge, MayDieElsewhereInTheReleaseOnlyIfItCorruptsMemory) {
  const auto id_if_release_dies_in = [&](const char* site) {
    Failure death = {kCrash, "", ""};
    death.site = site;
    return IdIf(kPassed, [&](const Case&) { return death; });
  };
  EXPECT_EQ(id_if_release_dies_in("file.cc x"), "native-domain-fails");
  other_symptom_ = "* crash bad-access*";
  EXPECT_EQ(id_if_release_dies_in("bad-access in f"), "listed");
  EXPECT_EQ(id_if_release_dies_in("file.cc x"), "native-domain-fails");
}

TEST(FatalMessage, IsNamedByItsFileAndFirstWord) {
  const auto site = [](absl::string_view log) {
    return FindFatalMessage(log).value_or(FatalMessage{"", "none"}).site;
  };
  EXPECT_EQ(site("1: I a.cc:1] hello\nF0101 00:00 7 dir/b.cc:7] Check failed: "
                 "x > 1 (0 vs. 1)"),
            "b.cc x");
  EXPECT_EQ(site("xla: F dir/b.cc:7] F32 is unhandled"), "b.cc is");
  EXPECT_EQ(site("xla: E dir/b.cc:7] RET_CHECK failure (b.cc:7) x"), "none");
  EXPECT_EQ(
      FindFatalMessage("xla: F dir/b.cc:7] Non-OK-status: Run()\nStatus: no\n")
          ->text,
      "b.cc:7] Non-OK-status: Run(): no");
}

bool SineReachesCosine(const Case& c) {
  const auto& all = c.module.instructions;
  const auto sine = std::ranges::find(all, "sine", &Instruction::opcode);
  const auto cosine = std::ranges::find(all, "cosine", &Instruction::opcode);
  return sine != all.end() && cosine != all.end() &&
         reference::Graph(c.module, cosine->parent)
             .HasPath(sine - all.begin(), cosine - all.begin());
}

Case FarApartInACallee() {
  std::string text = "f { v0 = f32[1] parameter(0)\n";
  for (int i = 1; i <= 3000; ++i) {
    const char* opcode = i == 700    ? "sine"
                         : i == 2500 ? "cosine"
                                     : "custom-call";
    absl::StrAppend(&text, "v", i, " = f32[", i / 7 + 1, "] ", opcode, "(v",
                    i - 1, ")\n");
  }
  return {
      Parse(text,
            "} e { p = f32[1] parameter(0) c = f32[429] call(p), to_apply=f }"),
      {ReadStep("add e: x = negate(p)").value()}};
}

TEST(Reduce, ShrinksALargeModuleToWhatMatters) {
  int attempts = 0;
  const Case reduced = Reduce(
      FarApartInACallee(), GraphShrinks(),
      [&](const Case& c) {
        ++attempts;
        EXPECT_TRUE(CheckWellFormed(c.module).ok());
        return SineReachesCosine(c);
      },
      [] { return false; });
  EXPECT_TRUE(SineReachesCosine(reduced));
  EXPECT_LE(reduced.InstructionCount(), 4) << WriteCase(reduced);
  EXPECT_TRUE(reduced.steps.empty());
  EXPECT_LT(attempts, 500);
}

TEST(Reduce, KeepsItsBestWhenStopped) {
  int accepted = 0;
  const Case reduced = Reduce(
      FarApartInACallee(), GraphShrinks(),
      [&](const Case& c) { return SineReachesCosine(c) && ++accepted; },
      [&] { return accepted == 4; });
  EXPECT_TRUE(SineReachesCosine(reduced));
  EXPECT_EQ(accepted, 4);
  EXPECT_LT(reduced.InstructionCount(), FarApartInACallee().InstructionCount());
}

}  // namespace
}  // namespace hlofuzz
