// What users stored with an earlier release still opens.

#include "tests/cli_fixture.h"

namespace hlofuzz {

namespace {

TEST_F(XlaCli, AReleasedCorpusAndItsFindingsReplay) {
  EXPECT_EQ(Hlofuzz("replay --corpus tests/released/corpus"), 0) << output_;
  EXPECT_EQ(json_["findings"].size(), 7);
  EXPECT_EQ(json_["cases"], 7 + 5);
  EXPECT_EQ(json_["skipped"].size(), 0);

  EXPECT_EQ(Hlofuzz("replay --corpus tests/released/corpus --no-known "
                    "tests/released/out"),
            1);
  for (const Json& finding :
       Json::parse(ReadFile("tests/released/out/results.json").value())
           .at("findings")
           .get<std::vector<Json>>())
    EXPECT_TRUE(Findings().contains(finding["id"])) << finding["id"];
}

TEST_F(XlaCli, AReleasedPassCommandRuns) {
  EXPECT_EQ(Hlofuzz("run --seed 1 --cases 20 --pass-command "
                    "'tests/released/examples/pass-command/drop-repeats and'"),
            0)
      << output_;
  EXPECT_EQ(json_["passes"]["command"]["programs"], 20);
}

TEST_F(Cli, ReleasedResultsAndHistoryOpenWhole) {
  ASSERT_EQ(
      Hlofuzz(
          "report tests/released/out --history tests/released/history.jsonl"),
      0)
      << output_;
  EXPECT_THAT(Read("out/report.html"),
              HasSubstr("schedule-verify/native/chain"));
  Json saved = Json::parse(ReadFile("tests/released/out/results.json").value());
  // Merging sorts them, and finds each reproducer where it is now.
  std::sort(saved["findings"].begin(), saved["findings"].end(),
            [](const Json& a, const Json& b) { return a["id"] < b["id"]; });
  for (Json& finding : saved["findings"])
    finding["reproducer"] =
        "tests/released/" + finding["reproducer"].get<std::string>();
  for (const Json& change : Json::diff(saved, json_))
    EXPECT_EQ(change["op"], "add") << change;
}

}  // namespace

}  // namespace hlofuzz
