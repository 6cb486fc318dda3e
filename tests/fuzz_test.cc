// The commands fuzz and corpus, and the fuzz targets themselves.

#include <set>

#include "absl/strings/str_split.h"
#include "tests/cli_fixture.h"

namespace hlofuzz {
namespace {

constexpr char kReshape[] =
    "e {\n  v = s32[3] parameter(0)\n  r = s32[2,2] reshape(v)\n}\n";

class Fuzz : public Cli {
 protected:
  // The pinned environment has both XLA and libFuzzer.
  void SetUp() override {
    if (!kHasXla) GTEST_SKIP() << "this build has no libFuzzer";
    fs::create_directories(scratch_ / "corpus");
  }

  static std::string Target(const char* name) {
    return Program("../sanitized/fuzzers") + "/" + name;
  }
  // With no seeds or known findings but what the test writes.
  std::string FaultyLine(absl::string_view arguments) const {
    return Line(
        "faulty_hlofuzz",
        absl::StrCat(arguments, " --corpus ", Path("corpus"), " --fuzzers ",
                     Program("../sanitized/faulty_fuzzers")));
  }
  int FaultyFuzz(absl::string_view arguments) {
    return Shell(FaultyLine(arguments));
  }

  std::set<std::string> FilesIn(const char* folder) const {
    const std::vector<std::string> files = ListFiles(scratch_ / folder).value();
    return {files.begin(), files.end()};
  }
  int EdgesOf(const char* target, const std::string& folder) {
    EXPECT_EQ(Shell(absl::StrCat(Target(target), " -runs=0 ", folder)), 0);
    return std::stoi(output_.substr(output_.rfind("cov: ") + 5));
  }
};

// This is CI's brief campaign. It runs every seed under the sanitizers.
TEST_F(Fuzz, EveryTargetIsCleanFromItsSeeds) {
  EXPECT_EQ(Hlofuzz("fuzz --seed 1 --cases 1500"), 0) << output_;
  EXPECT_EQ(json_["targets"].size(), 45);
  for (const Json& target : json_["targets"]) {
    EXPECT_GE(target["executions"], 1500) << target;
    EXPECT_GT(target["edges"], 5) << target;
  }
  // Known crashes were met, and stopped nothing. Which ones depends on the
  // build.
  EXPECT_TRUE(std::ranges::any_of(Findings(), [](const auto& named) {
    return named.second["rule"] == "crash" && named.second["status"] == "known";
  })) << output_;
}

TEST_F(Fuzz, TheSeedsStaySmall) {
  size_t bytes = 0;
  const std::vector<std::string> paths = ListFiles("corpus/seeds").value();
  for (const std::string& path : paths) bytes += fs::file_size(path);
  EXPECT_GT(bytes, 0);
  EXPECT_LT(bytes, 5'000'000);
}

TEST_F(Fuzz, BadUsageExitsWith2) {
  for (const char* arguments :
       {"fuzz nope", "fuzz session-load --subject xla",
        "fuzz --fuzzers nowhere", "corpus", "corpus merge nowhere"}) {
    EXPECT_EQ(Hlofuzz(arguments), 2) << arguments;
  }
  Write("out/corpus/hlofuzz-corpus", "2\n");
  EXPECT_EQ(Hlofuzz("fuzz --cases 1"), 2);
  EXPECT_THAT(output_, HasSubstr("format version '2'"));
  EXPECT_EQ(Shell(Target("xla-proto-load") + " --nope"), 2);
}

// Each makes TensorFlow log before a target has set its trap, or elsewhere.
TEST_F(Fuzz, EveryKnownEntryFailsWithTheSanitizersAtHand) {
  EXPECT_EQ(Hlofuzz("replay"), 0) << output_;
  EXPECT_EQ(json_["findings"].size(), EntriesOfXla().size());
}

TEST_F(Fuzz, AKnownCrashIsKnownWhateverTensorFlowLogs) {
  const std::string input = Write("reshape", kReshape);
  for (const std::string& setting : std::vector<std::string>{
           "TF_ENABLE_ONEDNN_OPTS=1", "TF_CPP_MAX_VLOG_LEVEL=2",
           "TF_CPP_VLOG_FILENAME=" + Path("vlog")}) {
    EXPECT_EQ(
        Shell(absl::StrCat(setting, " ", Target("xla-text-parse"), " ", input)),
        0)
        << setting << output_;
    EXPECT_THAT(output_, Not(HasSubstr("oneDNN custom")));
  }
}

struct Planted {
  const char* subject;
  const char* target;
  const char* rule;
  const char* actual;
  bool needs_sanitizers;
  const char* sound_subject = "native";
};

void PrintTo(const Planted& planted, std::ostream* out) {
  *out << planted.subject;
}

class Finds : public Fuzz, public ::testing::WithParamInterface<Planted> {};
INSTANTIATE_TEST_SUITE_P(
    Fuzz, Finds,
    ::testing::Values(
        Planted{"parser-aborts", "text-parse", "crash", "SIGABRT", false},
        Planted{"parser-overflows", "text-parse", "crash",
                "heap-buffer-overflow", true},
        Planted{"parser-wraps", "text-parse", "crash", "undefined-behaviour",
                true},
        Planted{"parser-leaks", "text-parse", "leak", "is lost", true},
        Planted{"toy-first-only", "toy-depth", "wrong-depth", "", false, "toy"},
        Planted{"segfaults", "reachability-dfs", "crash", "SIGSEGV", true},
        Planted{"hangs", "reachability-dfs", "hang", "time limit", false},
        Planted{"hoards", "reachability-dfs", "out-of-memory", "memory limit",
                false},
        Planted{"delays-new", "schedule-update", "update-places-late", "",
                false},
        Planted{"leaves-half-a-load", "session-load", "error-changes-tracker",
                "", false}));

TEST_P(Finds, OneReducedFindingThatReplays) {
  const Planted& planted = GetParam();
  ASSERT_EQ(FaultyFuzz(absl::StrCat(
                "fuzz ", planted.target, " --subject ", planted.subject,
                " --seed 1 --cases 50000 --fail-fast --case-timeout 200ms")),
            1)
      << output_;
  ASSERT_EQ(json_["findings"].size(), 1) << output_;
  const Json finding = json_["findings"][0];
  EXPECT_EQ(finding["rule"], planted.rule);
  EXPECT_THAT(finding["actual"], HasSubstr(planted.actual));
  EXPECT_LE(finding["instructions"], 3) << output_;
  const std::string path = finding["reproducer"];
  EXPECT_EQ(ReadFile(path)->find("// needs: sanitizers") != std::string::npos,
            planted.needs_sanitizers);

  EXPECT_EQ(FaultyFuzz("replay --case-timeout 200ms " + ShellQuote(path)), 1);
  EXPECT_EQ(json_["findings"][0]["id"], finding["id"]);
  EXPECT_EQ(FaultyFuzz(absl::StrCat("replay --subject ", planted.sound_subject,
                                    " ", ShellQuote(path))),
            0);
}

TEST_F(Fuzz, GoesOnPastACrashWithTheSameResultsEachTime) {
  const auto campaign = [&] {
    fs::remove_all(scratch_ / "out");
    EXPECT_EQ(FaultyFuzz("fuzz parser-aborts-text-parse --seed 5 --cases 4000"),
              1);
    EXPECT_EQ(json_["cases"], 4000);
    EXPECT_GT(json_["findings"][0]["cases"], 5);
    return std::pair(FindingsWithTheirText(), FilesIn("out/corpus"));
  };
  EXPECT_EQ(campaign(), campaign());
}

TEST_F(Fuzz, AKilledCampaignResumesWhole) {
  const std::string arguments = "fuzz parser-aborts-text-parse --seed 1 ";
  // While it runs, no other may use its folder. Its children must go with it.
  ASSERT_EQ(
      Shell(absl::StrCat(
          FaultyLine(arguments + "--time 10m"), " & until ls ", Path("out"),
          "/*.hlo; do sleep 0.05; done; ", FaultyLine(arguments + "--cases 1"),
          "; children=$(cat /proc/$!/task/*/children); kill -KILL $!; "
          "for child in $children; do "
          "while grep -qs '^State:.[RSD]' /proc/$child/status; do sleep 0.05; "
          "done; done")),
      0);
  EXPECT_THAT(output_, HasSubstr("another hlofuzz is using this folder"));
  const std::set<std::string> corpus = FilesIn("out/corpus");
  EXPECT_GT(corpus.size(), 5);

  // One input finds nothing, so the finding is the earlier campaign's.
  EXPECT_EQ(FaultyFuzz(arguments + "--cases 1"), 1) << output_;
  ASSERT_EQ(json_["findings"].size(), 1);
  EXPECT_LE(json_["findings"][0]["instructions"], 1);
  EXPECT_GE(json_["cases"], corpus.size() - 2);
  EXPECT_THAT(FilesIn("out/corpus"), ::testing::IsSupersetOf(corpus));
}

TEST_F(Fuzz, ATargetIsAnOrdinaryFuzzerWhoseArtifactReplays) {
  Write("seeds/reshape", kReshape);
  const std::string command = absl::StrCat(
      "cd ", Path(""), " && ", Target("xla-text-parse"), " -runs=0 seeds");
  EXPECT_EQ(Shell(command), 0) << output_;
  EXPECT_NE(Shell(command + " --no-known"), 0);
  EXPECT_THAT(output_, AllOf(HasSubstr("Check failed"),
                             HasSubstr("Test unit written to ./crash-")));

  EXPECT_EQ(Hlofuzz("replay " + Path("crash-") + "*"), 0) << output_;
  EXPECT_EQ(Findings().at("parse-reshape-count")["status"], "known");
  EXPECT_EQ(Hlofuzz("replay --no-known --property text-parse " +
                    Path("seeds/reshape")),
            1);
  EXPECT_THAT(
      ReadFile(Findings().at("parse-reshape-count")["reproducer"]).value(),
      HasSubstr("reshape(v)"));
}

// Under its old name, the first would keep the target from saving the second.
TEST_F(Fuzz, AnArtifactThatBecameKnownHidesNothing) {
  constexpr char kOther[] =
      "e {\n a = () tuple()\n b = get-tuple-element(a), index=-1\n}\n";
  const std::string arguments =
      "fuzz xla-text-parse --cases 1 --corpus " + Path("corpus");
  Write("corpus/seeds/text-parse/a",
        "e {\n a = token[] after-all()\n b = f32[] recv(a)\n}\n");
  ASSERT_EQ(Hlofuzz(arguments), 1) << output_;
  const Json signature = json_["findings"][0]["id"];

  Write("corpus/known/a.hlo",
        ReadFile("corpus/known/parse-recv-shape.hlo").value());
  EXPECT_EQ(Hlofuzz(arguments), 0) << output_;
  Write("corpus/seeds/text-parse/b", kOther);
  EXPECT_EQ(Hlofuzz(arguments), 1) << output_;
  EXPECT_EQ(Findings().at(signature)["status"], "new");
}

TEST_F(Fuzz, MergeAndPruneLoseNoEdge) {
  const std::string selection =
      " --subject native --property session-load --corpus " + Path("corpus");
  ASSERT_EQ(Hlofuzz("fuzz --seed 1 --cases 3000" + selection), 0) << output_;
  const int edges =
      EdgesOf("native-session-load", Path("out/corpus/session-load"));
  ASSERT_EQ(Hlofuzz("corpus merge" + selection), 0) << output_;
  const std::set<std::string> merged = FilesIn("corpus/seeds");
  EXPECT_LT(merged.size(), FilesIn("out/corpus").size() / 2);
  EXPECT_EQ(Hlofuzz("corpus merge" + selection), 0);
  EXPECT_EQ(FilesIn("corpus/seeds"), merged);

  fs::copy(scratch_ / "out/corpus", scratch_ / "corpus/seeds",
           fs::copy_options::recursive | fs::copy_options::skip_existing);
  EXPECT_EQ(Hlofuzz("corpus prune" + selection), 0) << output_;
  EXPECT_LT(FilesIn("corpus/seeds").size(), FilesIn("out/corpus").size() / 2);
  EXPECT_EQ(EdgesOf("native-session-load", Path("corpus/seeds/session-load")),
            edges);
}

TEST_F(Fuzz, MergeCutsUpHloAndNeitherCommandTouchesWhatFails) {
  const std::string selection =
      " --subject xla --property text-parse --corpus " + Path("corpus");
  EXPECT_EQ(Hlofuzz("corpus merge " + Write("a.hlo", kReshape) + selection), 0);
  EXPECT_THAT(output_, HasSubstr("1 fail and were left alone"));
  EXPECT_EQ(FilesIn("corpus/seeds/text-parse").size(), 1);

  Write("corpus/seeds/text-parse/xla/mine", kReshape);
  EXPECT_EQ(Hlofuzz("corpus prune" + selection), 0) << output_;
  EXPECT_EQ(FilesIn("corpus/seeds/text-parse").size(), 2);
  EXPECT_EQ(Hlofuzz("replay" + selection), 1);
}

}  // namespace
}  // namespace hlofuzz
