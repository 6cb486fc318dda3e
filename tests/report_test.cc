// JUnit, Markdown and the HTML page.

#include <unistd.h>

#include <regex>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "hlo/text/format.h"
#include "report/html/blame.h"
#include "report/markdown.h"
#include "report/markup.h"
#include "tests/cli_fixture.h"

namespace hlofuzz {
namespace {

constexpr char kHostile[] =
    "<script>alert(1)</script>\"'&amp; ]]> ``` $(touch x) \\";

// A failure with markup in every place that a user's text reaches.
constexpr char kHostileReproducer[] = R"hlo(// hlofuzz-reproducer: 1
// subject: native
// property: schedule-update
// edit: add e: x = negate(p)
// edit: add-control a -> x
e {
  p = f32[] parameter(0), metadata={op_name="</pre><script>alert(1)</script>"}
  a = f32[] constant(0)
  unrelated = f32[] constant("</svg><img src=x>\N")
  ROOT t = (f32[], f32[]) tuple(p, unrelated)
})hlo";

TEST(Markup, KeepsTextAsText) {
  EXPECT_EQ(AsMarkup("<a b=\"'&é\x01\xff\n"),
            "&lt;a b=&quot;&#39;&amp;é\uFFFD\uFFFD\n");
  EXPECT_EQ(AsDotLabel("\"]; x [\\N&lt;\n"), R"("\"]; x [\\N&amp;lt;\n")");
  EXPECT_EQ(AsCodeSpan("@a\n# b"), "`@a # b`");
  EXPECT_EQ(AsCodeSpan("`a`` b"), "``` `a`` b ```");
  EXPECT_EQ(AsCodeBlock("a\n```\n<b>\n"), "````\na\n```\n<b>\n````\n");
}

TEST(Blame, TellsTheInstructionFromTheArticle) {
  const Case test_case = {
      ReadText("e { a = f32[] constant(0) b = f32[] abs(a) }", "").value()};
  const auto blamed = [&](const char* expected, const char* actual) {
    return absl::StrJoin(
        BlamedNames(test_case, Failure({"", ""}, expected, actual), nullptr),
        " ");
  };
  EXPECT_EQ(blamed("a repaired schedule", "cannot remove %b."), "b");
  EXPECT_EQ(blamed("a is removed", "success"), "a");
  EXPECT_EQ(blamed("IsReachable(a, b) is true", ""), "a b");
}

TEST(Markdown, FitsInACommentWhateverWasFound) {
  Results results = {.cases = 1};
  for (int i = 0; i < 3000; ++i) {
    results.findings.push_back({.id = absl::StrCat("finding-", i),
                                .is_new = i % 2 == 0,
                                .note = std::string(500, 'x')});
    results.warnings.emplace_back(300, 'w');
    results.errors.emplace_back(300, 'e');
  }
  const std::string markdown = WriteMarkdown("hlofuzz", results);
  EXPECT_LT(markdown.size(), 65'536);
  EXPECT_THAT(markdown, AllOf(HasSubstr("failed: 1,500 new findings"),
                              HasSubstr("more, which")));
}

class Reports : public Cli {
 protected:
  std::string WriteHostileResults() {
    Write("run/<i>$(touch x).hlo", kHostileReproducer);
    const Json finding = {{"id", kHostile},
                          {"status", "new"},
                          {"subject", "native"},
                          {"property", "schedule-update"},
                          {"rule", "r"},
                          {"statement", kHostile},
                          {"expected", kHostile},
                          {"actual", "x is misplaced\x1b"},
                          {"reproducer", "elsewhere/<i>$(touch x).hlo"},
                          {"inputs", {kHostile}}};
    const Json file = {{"file", kHostile},
                       {"lines", 8},
                       {"lines_run", 7},
                       {"branches", 0},
                       {"branches_taken", 0},
                       {"logging_branches", 0},
                       {"unreachable_branches", 0},
                       {"missed_lines", {3}}};
    return Write("run/results.json",
                 Json{{"version", 1},
                      {"seed", 1},
                      {"cases", 8},
                      {"seconds", 1},
                      {"subjects", {{"native", kHostile}}},
                      {"warnings", {kHostile}},
                      {"inputs", Json::array({{{"path", kHostile},
                                               {"status", "rejected"},
                                               {"note", kHostile}}})},
                      {"findings", Json::array({finding})},
                      {"coverage", Json::array({file})}}
                     .dump());
  }

  // What headless Chromium makes of a file.
  int Browse(const char* name) {
    return Shell(absl::StrCat(
        "chromium --headless --disable-gpu --disable-quic --no-first-run "
        "--disable-background-networking "
        "--disable-component-update --disable-sync ",
        geteuid() == 0 ? "--no-sandbox " : "", "--user-data-dir=",
        Path("profile"), " --dump-dom ", Path(name), " 2>/dev/null"));
  }
  int Occurrences(const char* piece) const {
    return std::vector<absl::string_view>(absl::StrSplit(output_, piece))
               .size() -
           1;
  }
};

TEST_F(Reports, JunitAndMarkdownTellAFailureFromAPassAndFromNothing) {
  const std::string flags =
      " --junit " + Path("xml") + " --markdown " + Path("md");
  ASSERT_EQ(Faulty("run --seed 1 --cases 900 --subject native,delays-new "
                   "--property schedule-update" +
                   flags),
            1);
  const std::string replay = PrintedReplayCommand();
  EXPECT_THAT(Read("xml"),
              AllOf(HasSubstr(R"(<testsuites name="hlofuzz" tests=")"),
                    HasSubstr(R"(name="native" tests="1" failures="0")"),
                    HasSubstr(R"(name="delays-new" tests="1" failures="1")"),
                    HasSubstr(AsMarkup(replay))));
  EXPECT_THAT(Read("md"), AllOf(HasSubstr("## hlofuzz failed: 1 new finding"),
                                HasSubstr("ENTRY e {"), HasSubstr(replay)));

  ASSERT_EQ(Hlofuzz("run --seed 1 --cases 50 --subject native" + flags), 0);
  EXPECT_THAT(Read("xml"), Not(HasSubstr("<failure")));
  EXPECT_THAT(Read("md"), HasSubstr("## hlofuzz passed"));

  ASSERT_EQ(Hlofuzz("check " + Write("notes.txt", "no module") + flags), 2);
  EXPECT_THAT(Read("xml"), HasSubstr("<error message=\"nothing was checked\""));
  EXPECT_THAT(Read("md"), HasSubstr("## hlofuzz failed"));
}

TEST_F(Reports, ABrowserShowsTheMarkedGraphAndTheChartsAndRunsNoUsersText) {
  if (Shell("command -v chromium && command -v dot") != 0)
    GTEST_SKIP() << "this needs chromium and Graphviz";
  for (int time : {1000, 1000, 2000, 2000}) {
    const Json run = {{"name", kHostile}, {"cpu_time", time}, {"real_time", 1}};
    ASSERT_EQ(
        Shell(absl::StrCat(
            Program("hlofuzz"), " bench history ", Path("history"),
            " --commit '<b>' --machine '<b>' --add ",
            Write("bench", Json{{"benchmarks", Json::array({run})}}.dump()))),
        0)
        << output_;
  }
  ASSERT_EQ(
      Hlofuzz(absl::StrCat("report ", WriteHostileResults(), " --history ",
                           Path("history"), " --junit ", Path("junit.xml"))),
      0)
      << output_;

  ASSERT_EQ(Browse("out/report.html"), 0);
  for (const char* tag :
       {"<script", "<img", "<i>", "<b>", "<link", "href=\"http"}) {
    // A browser prints an attribute's < as it is.
    EXPECT_THAT(
        std::regex_replace(
            output_, std::regex(R"( (id|download|aria-label)="[^"]*")"), ""),
        Not(HasSubstr(tag)));
  }
  EXPECT_THAT(output_, HasSubstr("<pre "
                                 "class=\"expected\">&lt;script&gt;alert(1)&lt;"
                                 "/script&gt;\"'&amp;amp;"));
  EXPECT_THAT(output_, HasSubstr("/run/&lt;i&gt;$(touch x).hlo'</pre>"));
  // The new x, its operand p and its control predecessor a; and its two edges.
  EXPECT_EQ(Occurrences("class=\"node marked\""), 3);
  EXPECT_EQ(Occurrences("class=\"node\""), 2);
  EXPECT_EQ(Occurrences("class=\"edge marked\""), 2);
  EXPECT_EQ(Occurrences("<circle"), 4);
  EXPECT_THAT(output_,
              AllOf(HasSubstr("+100% at &lt;b&gt;"), HasSubstr("87.5%")));

  ASSERT_EQ(Browse("junit.xml"), 0);
  EXPECT_THAT(output_,
              AllOf(HasSubstr("testsuites"), Not(HasSubstr("parsererror"))));
}

TEST_F(Reports, WithoutGraphvizOrAReproducerThePageSaysSo) {
  const std::string results = WriteHostileResults();
  EXPECT_EQ(Shell("PATH=/nowhere " + Line("hlofuzz", "report " + results)), 0);
  EXPECT_THAT(output_, HasSubstr("'dot' is not installed"));
  EXPECT_THAT(Read("out/report.html"),
              AllOf(HasSubstr("Not drawn"), HasSubstr("ROOT t = ")));
  fs::remove(scratch_ / "run/<i>$(touch x).hlo");
  EXPECT_EQ(Hlofuzz("report " + results), 0);
  EXPECT_THAT(output_, HasSubstr("its reproducer is missing"));
}

TEST_F(Reports, RefusesWhatIsNoResultAndKeepsThePage) {
  Write("out/report.html", "kept");
  EXPECT_EQ(Hlofuzz("report"), 2);
  EXPECT_THAT(output_, HasSubstr("holds no results"));
  const std::pair<const char*, const char*> files[] = {
      {"", "parse error"},
      {"[1]", "is not what --json writes"},
      {R"({"benchmarks": []})", "--history"},
      {R"({"version": 2, "findings": []})", "format version 2"},
      {R"({"version": 1, "findings": []})", "'seed' not found"}};
  for (const auto& [content, cause] : files) {
    EXPECT_EQ(Hlofuzz("report " + Write("wrong", content)), 2) << content;
    EXPECT_THAT(output_, AllOf(HasSubstr("wrong: "), HasSubstr(cause)));
  }
  EXPECT_EQ(Read("out/report.html"), "kept");
}

}  // namespace
}  // namespace hlofuzz
