// Files as users bring them, the limits, and output that cannot be written.

#include "tests/cli_fixture.h"

namespace hlofuzz {
namespace {

constexpr char kCleanModule[] = R"(HloModule m
ENTRY %e (p: f32[4]) -> f32[4] {
  %p = f32[4]{0} parameter(0), metadata={op_name="größe/日本"}
  %n = f32[4]{0} negate(%p)
  ROOT %r = f32[4]{0} abs(%p), control-predecessors={%n}
}
)";
constexpr char kCheckWithAFault[] =
    "check --seed 1 --cases 1 --subject ignores-control-edges --property "
    "reachability-build ";

TEST_F(Cli, EverySpellingOfAModuleGivesTheSameFinding) {
  const std::string clean = kCleanModule;
  const auto finding_of = [&](const std::string& input) {
    EXPECT_EQ(Faulty(kCheckWithAFault + input), 1) << output_;
    EXPECT_EQ(json_["inputs"][0]["instructions"], 3);
    return FindingsWithTheirText()[0]["text"];
  };
  const Json expected = finding_of(Write("clean.hlo", clean));
  for (const std::string& text :
       {absl::StrReplaceAll(clean, {{"\n", "\r\n"}}), "\xEF\xBB\xBF" + clean,
        absl::StrReplaceAll(clean, {{"  ", "\t"}, {" = ", "\t=\t"}}),
        "// RUN: hlo-opt %s\n" +
            absl::StrReplaceAll(clean, {{"\n", "\n// CHECK: {{.*}} \"{\n\n"}}) +
            "/* end */",
        clean.substr(0, clean.size() - 1), clean.substr(clean.find("ENTRY")),
        absl::StrReplaceAll(clean, {{"%", ""}}),
        "// -----\n" + clean + "// -----\n"}) {
    EXPECT_EQ(finding_of(Write("variant.hlo", text)), expected) << text;
  }
  for (const char* name : {"no-extension", "wrong.pb", "größe 日本.mlir"})
    EXPECT_EQ(finding_of(Write(name, clean)), expected) << name;
  EXPECT_EQ(finding_of("- <" + Path("clean.hlo")), expected);
}

TEST_F(Cli, WhatIsNoWholeModuleGetsItsCause) {
  const std::string clean = kCleanModule;
  const std::pair<std::string, const char*> files[] = {
      {"", "is empty"},
      {"module @jit_f {\n func.func @main() {}\n}", "StableHLO"},
      {"\"builtin.module\"() ({ \"stablehlo.add\"() })", "StableHLO"},
      {clean.substr(0, clean.find("f32[4])")), "truncated"},
      {clean.substr(0, clean.find("größe")), "truncated"},
      {clean.substr(0, clean.size() - 2), "truncated"},
      {"e { p = " + std::string(100, '(') + std::string(100, ')') +
           " parameter(0) }",
       "limit of 64"}};
  for (const auto& [content, cause] : files) {
    EXPECT_EQ(Hlofuzz("check " + Write("input", content)), 2) << content;
    EXPECT_THAT(output_, HasSubstr(cause));
  }
}

TEST_F(Cli, APastedModuleIsNotSkippedBesideAGoodOne) {
  EXPECT_EQ(Hlofuzz("check --cases 1 --subject native " +
                    Write("good.hlo", kCleanModule) + " " +
                    Write("issue.txt",
                          absl::StrCat("See:\n```\n", kCleanModule, "```"))),
            2);
  EXPECT_THAT(output_, HasSubstr("issue.txt:3: a module starts here"));
}

TEST_F(Cli, AnOperationThatBindsLateIsNotJudged) {
  EXPECT_EQ(Hlofuzz("eval " + Write("late.hlo", R"(e {
    a = s32[2] constant({1, 2})
    s = ((s32[2]), (), s32[]) add-start(a)
    u = ((s32[2], s32[2]), (), s32[]) add-update(s, a)
    d = s32[2] add-done(u) })")),
            0);
  EXPECT_THAT(output_, HasSubstr("s32[2] {?, ?}"));
}

TEST_F(XlaCli, AVastConstantWithoutValuesCostsNothing) {
  const std::string file = Write("vast.hlo", R"(e {
    c = f32[16384,16384] constant({...})
    p = f32[16384,16384] parameter(0)
    r = f32[16384,16384] add(c, p) })");
  for (const char* flags : {"--cases 20 ", "--cases 2 --passes algsimp "}) {
    EXPECT_EQ(Hlofuzz("check --seed 1 --subject xla " + (flags + file)), 0)
        << output_;
    EXPECT_EQ(json_["inputs"][0]["status"], "checked");
  }
}

TEST_F(Cli, InputPastALimitIsRefusedUnderAMemoryCap) {
  const std::string huge = Write("huge.hlo", "");
  fs::resize_file(scratch_ / "huge.hlo", int64_t{3} << 30);
  const std::pair<std::string, const char*> commands[] = {
      {Line("hlofuzz", "check " + huge), "limit of 2 GiB"},
      {Line("hlofuzz", "check - </dev/zero"), "2 GiB"},
      {"(echo 'ENTRY e {'; yes 'a=f(a)' | head -n 20000001) | " +
           Line("hlofuzz", "check -"),
       "limit of 20000000 instructions"}};
  for (const auto& [command, cause] : commands) {
    EXPECT_EQ(Shell("ulimit -v 2000000; " + command), 2) << output_;
    EXPECT_THAT(output_, HasSubstr(cause));
  }
}

TEST_F(Cli, AFullDiskIsAnErrorThatDamagesNothing) {
  const std::string check = kCheckWithAFault + Write("m.hlo", kCleanModule);
  ASSERT_EQ(Faulty(check), 1);
  const auto contents = [&] {
    std::map<std::string, std::string> files;
    const std::vector<std::string> paths = ListFiles(scratch_ / "out").value();
    for (const std::string& path : paths) files[path] = ReadFile(path).value();
    return files;
  };
  // The old results must not pass for those of the run that fails.
  auto before = contents();
  const std::string results = scratch_ / "out/results.json";
  before[results + ".previous"] = before.extract(results).mapped();
  // No file may grow, so the output goes through a pipe.
  for (const std::string& command :
       {check, "report " + ShellQuote(results + ".previous")}) {
    Shell("(trap '' XFSZ; ulimit -f 0; " + Line("faulty_hlofuzz", command) +
          "; echo status $?) 2>&1 | cat");
    EXPECT_THAT(output_,
                AllOf(HasSubstr("cannot write"), HasSubstr("status 2")));
    EXPECT_EQ(contents(), before);
  }
  EXPECT_EQ(Hlofuzz("run --subject native --cases 10 --junit /dev/full"), 2);
  EXPECT_THAT(output_, HasSubstr("/dev/full: cannot write: No space left"));
}

}  // namespace
}  // namespace hlofuzz
