// The commands in the README and the tutorial do what those pages say.

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "tests/jax/fixture.h"

namespace hlofuzz {

namespace {

class Manual : public Jaxlib {
 protected:
  // A Python block is saved under the name in its first line. Each line of a
  // shell block is run. A text block has lines of what was printed last.
  void Follow(const std::string& page) {
    const std::string text = ReadFile(page).value();
    const std::vector<std::string> parts = absl::StrSplit(text, "```");
    for (size_t i = 1; i < parts.size(); i += 2) {
      const std::pair<std::string, std::string> block =
          absl::StrSplit(parts[i], absl::MaxSplits('\n', 1));
      const auto& [language, content] = block;
      const std::vector<std::string> lines =
          absl::StrSplit(content, '\n', absl::SkipEmpty());
      if (language == "python") Write(lines[0].substr(2).c_str(), content);
      for (const std::string& line : lines) {
        if (language == "sh") Run(line);
        // Some depend on the machine.
        if (language == "text" && !absl::StrContains(line, "...")) {
          EXPECT_THAT(output_, HasSubstr(line));
        }
      }
    }
    EXPECT_GE(commands_, 3);
  }

 private:
  void Run(const std::string& line) {
    // CI itself runs these.
    if (absl::StartsWith(line, "ci/") || absl::StartsWith(line, "pip install"))
      return;
    if (commands_++ == 0) {
      Write("hlofuzz",
            "#!/bin/bash\nexec -a \"${0#\"$PWD/\"}\" \"$HLOFUZZ_PROGRAM\" "
            "\"$@\"\n");
      fs::create_symlink(fs::absolute("corpus"), scratch_ / "corpus");
      fs::permissions(scratch_ / "hlofuzz", fs::perms::owner_all);
    }
    // So that a run is the same each time.
    const bool is_run = absl::StrContains(line, "hlofuzz run");
    const std::string command = line.substr(0, line.find(" #")) +
                                (is_run ? " --seed 1 --cases 300" : "");
    EXPECT_EQ(Shell(absl::StrCat(
                  WithPackage(), "cd ", Path(""), "; PATH=$PWD:$(dirname ",
                  PythonOf(kPinnedJaxlib), "):$PATH; ", command)),
              absl::StrContains(line, "exits 1") ? 1 : 0)
        << line << "\n"
        << output_;
  }

  int commands_ = 0;
};

TEST_F(Manual, TheReadmesCommandsWork) {
  if (!kHasXla) GTEST_SKIP() << "this build has no XLA";
  Follow("README.md");
}

TEST_F(Manual, TheTutorialEndsInABugReport) {
  Follow("docs/tutorial.md");
  EXPECT_THAT(output_, Not(HasSubstr("warning")));
  EXPECT_THAT(Read("hlofuzz-out/jaxlib-sharded-update-start-unclamped.md"),
              HasSubstr("import jax"));
}

}  // namespace

}  // namespace hlofuzz
