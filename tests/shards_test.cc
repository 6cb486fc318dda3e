// Splitting a run between machines, and merging the parts.

#include <set>

#include "runner/campaign/shard.h"
#include "tests/cli_fixture.h"

namespace hlofuzz {
namespace {

constexpr char kShardedRun[] =
    "run --seed 3 --cases 2501 --subject "
    "aborts,delays-new,ignores-control-edges";

TEST(Shard, EveryCaseBelongsToOneShard) {
  for (int count : {1, 2, 7}) {
    for (int64_t cases : {0, 1, 6, 100}) {
      std::vector<int> owners(cases);
      for (int number = 1; number <= count; ++number) {
        const Shard shard = {number, count};
        for (int64_t nth = 0; nth < shard.ShareOf(cases); ++nth)
          ++owners.at(shard.CaseAt(nth));
      }
      EXPECT_EQ(owners, std::vector<int>(cases, 1));
    }
  }
}

TEST(Shard, CountsFromZeroOrOne) {
  EXPECT_EQ(Shard::Parse("0/4"), (Shard{4, 4}));
  EXPECT_EQ(Shard::Parse("3/4"), (Shard{3, 4}));
  for (const char* wrong :
       {"", "1", "5/4", "-1/4", "0/0", "1/2/3", "a/b", "1/10001"})
    EXPECT_EQ(Shard::Parse(wrong), std::nullopt) << wrong;
}

class Shards : public Cli {
 protected:
  int RunShard(absl::string_view arguments, int number, int count) {
    return Shell(absl::StrCat(Program("faulty_hlofuzz"), " ", arguments,
                              " --shard ", number, "/", count, " --out ",
                              Path("shards"), "/", number, " --json ",
                              Path("json")));
  }
  Json Essence() const {
    Json essence = {{"cases", json_["cases"]},
                    {"properties", json_["properties"]}};
    for (const Json& finding : FindingsWithTheirText())
      essence["findings"][finding["id"].get<std::string>()] = {
          finding["text"], finding["cases"]};
    return essence;
  }
};

TEST_F(Shards, FourMergedGiveTheFindingsOfOneRun) {
  ASSERT_EQ(Faulty(kShardedRun), 1) << output_;
  const Json whole = Essence();
  ASSERT_GE(whole["findings"].size(), 3);
  fs::remove_all(scratch_ / "out");
  for (int number = 0; number < 4; ++number)
    ASSERT_EQ(RunShard(kShardedRun, number, 4), 1) << output_;
  // As when a CI system brings them from other machines.
  fs::rename(scratch_ / "shards", scratch_ / "moved");
  ASSERT_EQ(Faulty("corpus merge " + Path("moved") + " " + Path("moved/1")), 0)
      << output_;
  fs::remove_all(scratch_ / "moved");
  EXPECT_EQ(Essence(), whole);
  EXPECT_EQ(Faulty("report --strict"), 1) << output_;
  EXPECT_EQ(Essence(), whole);
}

TEST_F(XlaCli, AMergeGathersAReproducerOfAFewBytes) {
  const std::string reproducer =
      Write("shard/tiny.hlo",
            ReadFile("corpus/known/parse-bool-literal.hlo").value());
  ASSERT_EQ(
      Shell(absl::StrCat(Program("hlofuzz"), " replay --no-known ", reproducer,
                         " --json ", Path("shard/results.json"))),
      1)
      << output_;
  ASSERT_EQ(Hlofuzz("corpus merge " + Path("shard")), 0) << output_;
  fs::remove_all(scratch_ / "shard");
  EXPECT_THAT(FindingsWithTheirText()[0]["text"], HasSubstr("constant(true)"));
}

TEST_F(Shards, AMissingOneIsNoSuccess) {
  for (int number : {1, 3})
    ASSERT_EQ(RunShard("run --seed 1 --cases 90 --subject native", number, 3),
              0)
        << output_;
  EXPECT_EQ(
      Faulty("report --strict --junit " + Path("xml") + " " + Path("shards")),
      2);
  EXPECT_THAT(output_, HasSubstr("no results of shard 2/3"));
  EXPECT_THAT(Read("xml"), HasSubstr("errors=\"1\""));
  ASSERT_EQ(RunShard("run --seed 1 --cases 90 --subject native", 2, 3), 0);
  EXPECT_EQ(Faulty("report --strict " + Path("shards")), 0) << output_;
  EXPECT_EQ(json_["cases"], 90);
}

TEST_F(Shards, OfACampaignShareItsTargets) {
  if (!kHasXla) GTEST_SKIP() << "this build has no libFuzzer";
  std::multiset<std::string> properties;
  for (int number = 1; number <= 4; ++number) {
    ASSERT_EQ(RunShard("fuzz 'native-token-*' --seed 1 --cases 300", number, 4),
              0)
        << output_;
    for (const Json& target : json_["targets"])
      properties.insert(target["property"].get<std::string>());
  }
  EXPECT_THAT(properties,
              ::testing::ElementsAre("token-core-list", "token-device-ordinal",
                                     "token-inputs", "token-inputs"));
}

}  // namespace
}  // namespace hlofuzz
