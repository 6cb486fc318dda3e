// What another project gets.

#include "tests/cli_fixture.h"

namespace hlofuzz {
namespace {

TEST_F(Cli, TheVersionNamesTheXlaUnderTest) {
  EXPECT_EQ(Shell(Program("hlofuzz") + " --version"), 0);
  EXPECT_THAT(output_, AllOf(HasSubstr("hlofuzz 0."),
                             HasSubstr(kHasXla ? "TensorFlow 2.19.1"
                                               : "xla: not in this build")));
}

TEST_F(Cli, EveryCommandHasAnExampleInItsHelp) {
  for (const char* command :
       {"run", "check", "replay", "reduce", "accept", "fuzz", "corpus",
        "corpus merge", "corpus prune", "mutate", "coverage", "report", "bench",
        "bench compare", "bench history", "list"}) {
    EXPECT_EQ(Shell(absl::StrCat(Program("hlofuzz"), " ", command, " --help")),
              0);
    EXPECT_THAT(output_, HasSubstr(absl::StrCat(": hlofuzz ", command)));
  }
}

class Installed : public XlaCli {
 protected:
  // CMake cannot build in a folder with quotes in its name.
  static std::string Folder() {
    return fs::absolute(SharedFile("../../example"));
  }

  int BuildExample(const std::string& name) {
    return Shell(absl::StrReplaceAll(
        "cmake -G Ninja -S NAME -B DIR/NAME -DCMAKE_CXX_FLAGS='-Wall "
        "-Werror' --toolchain "
        "DIR/moved/lib/cmake/hlofuzz/toolchain.cmake && cmake --build DIR/NAME",
        {{"DIR", ShellQuote(Folder())}, {"NAME", name}}));
  }

  void CheckOwnPass(const std::string& examples) {
    ASSERT_EQ(BuildExample(examples + "/own-pass"), 0) << output_;
    const auto run = [&](const char* pass) {
      return Shell(Line(
          ("../example/" + examples + "/own-pass/bin/fuzz_own_pass").c_str(),
          absl::StrCat("run --seed 1 --cases 12000 --fail-fast --passes ",
                       pass)));
    };
    EXPECT_EQ(run("cancel-integers"), 0) << output_;
    EXPECT_GT(json_["passes"]["cancel-integers"]["compared"], 5);
    ASSERT_EQ(run("cancel-any"), 1) << output_;
    EXPECT_THAT(json_["findings"][0]["expected"], HasSubstr("nan"));
    EXPECT_EQ(json_["findings"][0]["instructions"], 2);
    EXPECT_EQ(Shell(PrintedReplayCommand()), 1);
  }

  void CheckOwnPropertyAndSubject(const std::string& examples) {
    ASSERT_EQ(BuildExample(examples + "/own-checks"), 0) << output_;
    const std::string program =
        "../example/" + examples + "/own-checks/bin/own_checks";
    EXPECT_EQ(
        Shell(Line(program.c_str(),
                   "run --seed 1 --cases 200 --property reachability-one-way")),
        0)
        << output_;
    EXPECT_EQ(json_["properties"]["reachability-one-way"],
              (Json{{"xla", 100}, {"native", 100}}));
    ASSERT_EQ(
        Shell(Line(program.c_str(), "run --seed 1 --cases 200 --subject mine")),
        1)
        << output_;
    EXPECT_EQ(json_["findings"][0]["instructions"], 2);
    EXPECT_EQ(Shell(PrintedReplayCommand()), 1);
  }
};

TEST_F(Installed, RunsAndFuzzesAfterAMoveAndTheExamplesBuildOnIt) {
  fs::remove_all(Folder());
  ASSERT_EQ(
      Shell(absl::StrReplaceAll("cmake --install DIR/.. --prefix DIR/installed "
                                "&& mv DIR/installed DIR/moved",
                                {{"DIR", ShellQuote(Folder())}})),
      0)
      << output_;
  for (const char* command :
       {"run --cases 100", "check --cases 20 tests/data/operations.hlo",
        "fuzz xla-token-inputs --cases 200"}) {
    EXPECT_EQ(Shell(Line("../example/moved/bin/hlofuzz",
                         absl::StrCat(command, " --seed 1"))),
              0)
        << output_;
  }
  for (const char* examples : {"examples", "tests/released/examples"}) {
    CheckOwnPass(examples);
    CheckOwnPropertyAndSubject(examples);
  }
}

}  // namespace
}  // namespace hlofuzz
