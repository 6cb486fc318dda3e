#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <set>

#include "absl/strings/str_split.h"
#include "base/files.h"
#include "variants/coverage.h"
#include "variants/cpp_text.h"
#include "variants/faults.h"

namespace hlofuzz {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::Pair;

constexpr char kSource[] = R"(#include <a>  // if (x < y)
int Count(const std::vector<int>& all, bool odd = true) {
  VLOG(2) << (odd && all.empty());
  int count = 0;
  for (int each : all) {
    if (each < 0) continue;
    CHECK(each != 7) << Name(each + 1);
    Note("a < b; }", 1);
    count += each;
  }
  return count;
}
)";

std::vector<std::string> Lines(absl::string_view text) {
  return absl::StrSplit(text, '\n');
}

TEST(WorkingCode, KeepsPlacesAndBlanksWhatChangesNoResult) {
  const std::string code = WorkingCode(kSource);
  EXPECT_EQ(code.size(), std::strlen(kSource));
  EXPECT_THAT(code, AllOf(HasSubstr("if (each < 0) continue;"),
                          HasSubstr("CHECK(each != 7)")));
  for (const char* gone : {"x < y", "true", "odd", "Name", "a < b"}) {
    EXPECT_THAT(code, Not(HasSubstr(gone)));
  }
}

TEST(Faults, ChangeOneLineOfWorkingCodeEach) {
  const std::vector<std::string> original = Lines(kSource);
  std::vector<std::string> changed;
  std::set<int> lines;
  for (const Fault& fault : SeedFaults({"native/count.cc", kSource})) {
    std::vector<std::string> faulty = Lines(fault.faulty.text);
    ASSERT_EQ(faulty.size(), original.size());
    const std::string line =
        std::exchange(faulty[fault.line - 1], original[fault.line - 1]);
    EXPECT_NE(line, original[fault.line - 1]);
    EXPECT_EQ(faulty, original);
    changed.push_back(line);
    lines.insert(fault.line);
  }
  EXPECT_THAT(lines, ElementsAre(5, 6, 7, 8, 9));
  EXPECT_THAT(changed,
              AllOf(Contains("    if (each <= 0) continue;"),
                    Contains("    if (each < 0) break;"), Contains("    ;")));
}

TEST(Faults, KeepTheirIdsWhenOtherLinesMove) {
  const auto ids_in = [](const std::string& text) {
    std::vector<std::string> ids;
    for (const Fault& fault : SeedFaults({"native/count.cc", text})) {
      ids.push_back(fault.id);
    }
    return ids;
  };
  EXPECT_EQ(ids_in(absl::StrCat("\n\nint more;\n", kSource)), ids_in(kSource));
}

TEST(Faults, AreEnoughAndIncludeAllThatAreListedAsEquivalent) {
  const bool has_xla = std::filesystem::exists(SharedFile("xla"));
  std::vector<Fault> faults = ScoredFaults("native").value();
  EXPECT_GE(faults.size(), 50);
  EXPECT_EQ(std::ranges::count(faults, "half-a-load", &Fault::kind), 1);
  if (has_xla) {
    const std::vector<Fault> more = ScoredFaults("xla").value();
    EXPECT_GE(more.size(), 100);
    faults.insert(faults.end(), more.begin(), more.end());
  }
  std::set<std::string> ids;
  for (const Fault& fault : faults) {
    EXPECT_TRUE(ids.insert(fault.id).second) << fault.id;
  }
  const Exemptions listed = LoadExemptions("equivalent-faults.tsv").value();
  EXPECT_FALSE(listed.empty());
  for (const auto& [id, reason] : listed) {
    // An id starts with the name of its file.
    const bool is_native = std::filesystem::exists(
        "src/native/" + id.substr(0, id.find('-')) + ".cc");
    EXPECT_TRUE(ids.contains(id) || (!has_xla && !is_native)) << id;
  }
}

TEST(Exemptions, AreTheRowsOfTables) {
  EXPECT_THAT(
      ReadExemptions("# Title\r\n| Id | Why |\r\n|---|---|\r\n"
                     "| `a`, `b` | Same |\r\n| `c` | Other |",
                     "f")
          .value(),
      ElementsAre(Pair("a", "Same"), Pair("b", "Same"), Pair("c", "Other")));
  EXPECT_THAT(ReadExemptions("id\twhy\r\na\tSame\tmore\r\n", "f").value(),
              ElementsAre(Pair("a", "Same")));
  EXPECT_EQ(ReadExemptions("\n| `a` | |", "f").status().message(),
            "f:2: expected names and a reason");
  EXPECT_EQ(ReadExemptions("| `a`, `a` | Why |", "f").status().message(),
            "f:1: a is listed twice");
}

TEST(Coverage, LeavesOutOnlyLoggingAndUntakenBranchesThatAreListed) {
  constexpr char kReport[] = R"(a warning
    {"data": [{"files": [{"filename": "/b/native/count.cc",
      "summary": {"lines": {"count": 11, "covered": 9}},
      "branches": [[3, 15, 3, 18, 0, 0], [5, 17, 5, 18, 4, 0],
                   [5, 17, 5, 18, 0, 1], [6, 9, 6, 17, 0, 4]],
      "expansions": [{"source_region": [7, 5, 7, 10],
                      "branches": [[90, 1, 90, 9, 0, 0], [91, 1, 91, 9, 0, 4]]}]
    }]}]})";
  const Sources sources = {{"native/count.cc", kSource}};
  const FileCoverage file =
      ReadCoverage(kReport, sources, {{"count.cc:7", ""}, {"count.cc:5", ""}})
          .value()[0];
  EXPECT_EQ(file.lines_run, 9);
  EXPECT_EQ(file.branches, 5);
  EXPECT_EQ(file.branches_taken, 4);
  EXPECT_EQ(file.logging_branches, 2);
  EXPECT_EQ(file.unreachable_branches, 1);
  EXPECT_THAT(file.missed_lines, ElementsAre(6));
  EXPECT_FALSE(ReadCoverage("error", sources, {}).ok());
  EXPECT_FALSE(ReadCoverage(kReport, {{"native/other.cc", ""}}, {}).ok());
}

}  // namespace
}  // namespace hlofuzz
