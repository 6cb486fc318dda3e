// Skips, damaged workers, and subjects that are another process.

#include "absl/strings/str_split.h"
#include "tests/cli_fixture.h"

namespace hlofuzz {

namespace {

TEST_F(Cli, SkipsAreCountedAndShownInEveryReport) {
  ASSERT_EQ(Faulty("run --seed 1 --cases 300 --subject has-no-threads "
                   "--property domain-verify --junit " +
                   Path("junit") + " --markdown " + Path("markdown")),
            0)
      << output_;
  const Json skip = json_["skipped"][0];
  EXPECT_GT(skip["cases"], 5);
  EXPECT_LT(skip["cases"], 150);
  EXPECT_EQ(skip["property"], "domain-verify");
  EXPECT_EQ(skip["partly"], false);
  const auto names_reason = HasSubstr("cannot confine itself");
  EXPECT_THAT(output_, AllOf(names_reason,
                             HasSubstr(absl::StrCat(skip["cases"].get<int>(),
                                                    " cases skipped"))));
  EXPECT_THAT(Read("junit"),
              AllOf(names_reason,
                    HasSubstr(absl::StrCat(">", 300 - skip["cases"].get<int>(),
                                           " cases<"))));
  EXPECT_THAT(Read("markdown"), names_reason);

  fs::rename(scratch_ / "json", scratch_ / "saved.json");
  ASSERT_EQ(Hlofuzz("report " + Path("saved.json")), 0) << output_;
  EXPECT_EQ(json_["skipped"][0], skip);
  EXPECT_THAT(Read("out/report.html"), names_reason);
}

TEST_F(Cli, ARunThatSkipsEverythingHasCheckedNothing) {
  EXPECT_EQ(Faulty("run --seed 1 --cases 50 --subject is-unavailable "
                   "--property text-damage"),
            2);
  EXPECT_THAT(output_, AllOf(HasSubstr("gave no answer: UNAVAILABLE"),
                             HasSubstr("nothing was checked")));
}

TEST_F(Cli, ASkippedReproducerNeitherPassesNorIsStale) {
  const std::string file = Write("known/a.hlo", R"(// hlofuzz-reproducer: 1
// defect: a
// trigger: control-edge
// symptom: domain-* crash
// subject: has-no-threads
// property: domain-verify
// edit: only-thread main
e { p = f32[] parameter(0) })");
  EXPECT_EQ(Faulty("replay " + file + " --known " + Path("known")), 2);
  EXPECT_THAT(output_, AllOf(HasSubstr("skipped "), Not(HasSubstr("passes"))));
  EXPECT_EQ(json_["stale_known"].size(), 0);
  EXPECT_EQ(Faulty("reduce " + file), 2);
  EXPECT_THAT(output_, HasSubstr("it is skipped"));
}

TEST_F(Cli, NativeSkipsWhatNoProtoCanHold) {
  for (const char* line : {"n = negate(p)", "c = f32[2] constant({1})"}) {
    EXPECT_EQ(
        Hlofuzz("check --subject native --seed 1 --cases 30 " +
                Write("a.hlo", absl::StrCat("e {\np = f32[] parameter(0)\n",
                                            line, "\n}"))),
        0)
        << output_;
    EXPECT_EQ(json_["skipped"][0]["property"], "proto-round-trip");
  }
}

TEST_F(XlaCli, EachSubjectJudgesWhatIsValid) {
  const std::string check =
      "check --seed 1 --cases 10 --property text-round-trip ";
  const std::string sine =
      Write("sine.hlo", "e {\np = f32[] parameter(0)\ns = f32[] sine(p)\n}");
  const std::string misshapen = Write(
      "misshapen.hlo", "e {\np = f32[] parameter(0)\nn = f32[2] negate(p)\n}");
  for (const auto& [file, refuser] : std::map<std::string, std::string>{
           {sine, "remote-sound"}, {misshapen, "xla"}}) {
    ASSERT_EQ(Faulty(check + file + " --subject xla,remote-sound"), 0)
        << output_;
    ASSERT_EQ(json_["skipped"].size(), 1);
    EXPECT_EQ(json_["skipped"][0]["subject"], refuser);
    EXPECT_EQ(json_["cases"], 11);
    EXPECT_EQ(Faulty(absl::StrCat(check, file, " --subject native,", refuser)),
              2);
    EXPECT_EQ(json_["inputs"][0]["status"], "rejected");
  }
  Faulty(check + misshapen + " --subject xla");
  EXPECT_THAT(output_, HasSubstr("misshapen.hlo:3"));
}

TEST_F(Cli, AFaultOfTheHarnessCountsOnlyInAFreshWorker) {
  const std::string run =
      "run --seed 1 --cases 300 --property reachability-dfs --subject ";
  ASSERT_EQ(Faulty(run + "wears-out"), 0) << output_;
  EXPECT_EQ(json_["cases"], 300);
  EXPECT_THAT(json_["warnings"][0], HasSubstr("a worker was replaced"));
  EXPECT_EQ(Faulty(run + "never-loads"), 3);
  EXPECT_THAT(output_, HasSubstr("case 0 (reachability-dfs on never-loads)"));
}

class Damage : public Cli {
 protected:
  // With a known defect, which may have a symptom of corrupted memory.
  int RunOn(const char* subject, bool corrupts) {
    Write("known/a.hlo",
          absl::StrCat(
              R"(// hlofuzz-reproducer: 1
// defect: a
// trigger: control-edge
// symptom: reachability-dfs extra-path
)",
              corrupts
                  ? "// symptom: reachability-dfs crash bad-access in other\n"
                  : "",
              "// subject: ", subject, R"(
// property: reachability-dfs
e {
  p = f32[] parameter(0)
  n = f32[] negate(p), control-predecessors={p}
})"));
    return Faulty(absl::StrCat(
        "run --seed 1 --cases 120 --jobs 1 --property reachability-dfs "
        "--subject ",
        subject, " --known ", Path("known")));
  }
};

TEST_F(Damage, OfAKnownDefectReachesNoLaterCase) {
  ASSERT_EQ(RunOn("damages-memory", /*corrupts=*/true), 0) << output_;
  EXPECT_EQ(json_["cases"], 120);
  EXPECT_EQ(RunOn("damages-memory", /*corrupts=*/false), 1) << output_;
}

TEST_F(Damage, ExplainsOnlyACrashThatDoesNotRecur) {
  ASSERT_EQ(RunOn("crashes-when-worn", /*corrupts=*/true), 0) << output_;
  EXPECT_THAT(json_["warnings"][0], HasSubstr("not confirmed"));
  EXPECT_EQ(json_["skipped"].size(), 1);
  EXPECT_EQ(RunOn("crashes-when-worn", /*corrupts=*/false), 1) << output_;
  EXPECT_EQ(RunOn("segfaults", /*corrupts=*/true), 1) << output_;
}

class Remote : public Cli {
 protected:
  int RunOn(const char* fault, const char* property) {
    // On a busy machine, hoarding would meet a short time limit first.
    const char* timeout = absl::string_view(fault) == "hoards" ? "5s" : "200ms";
    return Shell(absl::StrCat(
        "REMOTE_STARTS=", Path("starts"), " ",
        Line("faulty_hlofuzz",
             absl::StrCat("run --seed 1 --cases 40 --jobs 1 --case-timeout ",
                          timeout, " --memory-limit 64 --subject remote-",
                          fault, " --property ", property))));
  }
  std::vector<std::string> Starts() const {
    return absl::StrSplit(Read("starts"), '\n', absl::SkipEmpty());
  }
};

TEST_F(Remote, StartsOutsideTheLimitsOfACase) {
  EXPECT_EQ(RunOn("starts-slowly", "text-round-trip"), 0) << output_;
  EXPECT_EQ(json_["skipped"].size() + json_["warnings"].size(), 0);
  EXPECT_EQ(Starts().size(), 1);
}

TEST_F(Remote, ServesAWholeReductionAndEndsWithTheRun) {
  ASSERT_EQ(RunOn("refuses", "text-round-trip"), 1) << output_;
  EXPECT_EQ(json_["findings"][0]["rule"], "refuses-valid-module");
  EXPECT_LE(json_["findings"][0]["instructions"], 3);
  // One for the worker, and one for confirming and reducing.
  ASSERT_EQ(Starts().size(), 2);
  for (const std::string& pid : Starts()) {
    // An orphan that has ended may wait to be collected.
    EXPECT_EQ(Shell("while grep -qs '^State:.[^Z]' /proc/" + pid +
                    "/status; do sleep 0.01; done"),
              0);
  }
}

TEST_F(Remote, ThatNeverStartsIsAFaultAndNoPass) {
  EXPECT_EQ(RunOn("never-starts", "text-parse"), 3);
  EXPECT_THAT(output_, HasSubstr("didn't start (exit(1)): no such library"));
}

struct RemoteDeath {
  const char* fault;
  const char* rule;
  const char* actual;
};

void PrintTo(const RemoteDeath& death, std::ostream* out) {
  *out << death.fault;
}

class RemoteDies : public Remote,
                   public ::testing::WithParamInterface<RemoteDeath> {};
INSTANTIATE_TEST_SUITE_P(
    Cli, RemoteDies,
    ::testing::Values(
        RemoteDeath{"crashes", "crash",
                    "SIGABRT at remote.cc:7] Check failed: no_fusions"},
        RemoteDeath{"half-exits", "crash", "exit(0)"},
        RemoteDeath{"half-stalls", "hang", "time limit"},
        RemoteDeath{"sleeps", "hang", "time limit"},
        RemoteDeath{"spins", "hang", "time limit"},
        RemoteDeath{"hoards", "out-of-memory", "memory limit"}));

// Under this property any refusal would pass.
TEST_P(RemoteDies, WithOneFindingWhileTheRunGoesOn) {
  ASSERT_EQ(RunOn(GetParam().fault, "text-damage"), 1) << output_;
  EXPECT_EQ(json_["cases"], 40);
  ASSERT_EQ(json_["findings"].size(), 1) << output_;
  const Json finding = json_["findings"][0];
  EXPECT_EQ(finding["rule"], GetParam().rule);
  EXPECT_THAT(finding["actual"], HasSubstr(GetParam().actual));
  EXPECT_LE(finding["instructions"], 3);
  EXPECT_LT(finding["cases"], 20);
}

}  // namespace

}  // namespace hlofuzz
