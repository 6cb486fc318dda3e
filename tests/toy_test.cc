// The component of toy/ gets all that the built-in ones do.

#include "tests/cli_fixture.h"

namespace hlofuzz {

namespace {

TEST_F(Cli, AComponentInOneFolderIsRunReducedReplayedAndReported) {
  EXPECT_EQ(Faulty("run --seed 1 --cases 200 --subject toy"), 0) << output_;
  EXPECT_EQ(json_["properties"], (Json{{"toy-depth", {{"toy", 200}}}}));
  EXPECT_GT(json_["features"]["toy"]["measured root"], 20);
  EXPECT_EQ(json_["depths"]["leaves"]["measured"].get<int>() +
                json_["depths"]["others"]["measured"].get<int>(),
            200);

  ASSERT_EQ(Faulty("run --seed 1 --cases 200 --subject toy-first-only"), 1);
  const Json finding = json_["findings"][0];
  EXPECT_EQ(finding["id"], "toy-first-only-toy-wrong-depth");
  EXPECT_EQ(finding["release"], "1.0");
  EXPECT_EQ(finding["instructions"], 3);
  EXPECT_THAT(output_, HasSubstr("// edit: measure "));
  EXPECT_EQ(Shell(PrintedReplayCommand()), 1) << output_;
  const std::string file = ShellQuote(finding["reproducer"].get<std::string>());
  EXPECT_EQ(Faulty("replay --subject toy " + file), 0) << output_;
  EXPECT_EQ(Faulty("reduce " + file), 0) << output_;

  ASSERT_EQ(Faulty("report"), 0) << output_;
  EXPECT_THAT(Read("out/report.html"),
              AllOf(HasSubstr("finding-toy-first-only-toy-wrong-depth"),
                    HasSubstr("<th>Depths</th>"), HasSubstr("measured root")));

  Write("known/a.hlo",
        "// defect: toy-defect\n// trigger: second-operand\n// symptom: toy-* "
        "wrong-depth\n" +
            ReadFile(finding["reproducer"]).value());
  EXPECT_EQ(
      Faulty("run --seed 1 --cases 200 --subject toy-first-only --known " +
             Path("known")),
      0)
      << output_;
  EXPECT_EQ(json_["findings"][0]["id"], "toy-defect");
}

}  // namespace

}  // namespace hlofuzz
