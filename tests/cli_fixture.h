// Runs the built programs as a user would.

#ifndef HLOFUZZ_TESTS_CLI_FIXTURE_H_
#define HLOFUZZ_TESTS_CLI_FIXTURE_H_

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>

#include "absl/strings/str_replace.h"
#include "base/files.h"
#include "base/text.h"

namespace hlofuzz {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using Json = nlohmann::json;

inline constexpr bool kHasXla = HLOFUZZ_TEST_XLA;
inline constexpr char kAllButPrograms[] =
    "--property '[!pecdgmos]*,domain-*,proto-*,schedule-*,session-*'";

// Those of the subject `xla`.
inline std::vector<std::string> EntriesOfXla() {
  std::vector<std::string> paths = ListFiles("corpus/known").value();
  std::erase_if(paths, [](const std::string& path) {
    return path.starts_with("corpus/known/jaxlib-");
  });
  return paths;
}

class Cli : public ::testing::Test {
 protected:
  Cli() {
    // The name tests quoting as well.
    std::string pattern = fs::temp_directory_path() / "hlofuzz é$'XXXXXX";
    scratch_ = mkdtemp(pattern.data());
    // The tests of jaxlib name it, or switch it on again.
    setenv("HLOFUZZ_JAXLIB", "off", /*overwrite=*/1);
  }
  ~Cli() override { fs::remove_all(scratch_); }

  static std::string Program(const char* name) {
    return ShellQuote(
        (fs::read_symlink("/proc/self/exe").parent_path() / name).string());
  }
  std::string Path(const char* name) const {
    return ShellQuote((scratch_ / name).string());
  }
  std::string Write(const char* name, absl::string_view content) const {
    EXPECT_TRUE(WriteFileAtomically(scratch_ / name, content).ok());
    return Path(name);
  }

  int Shell(const std::string& command) {
    fs::remove(scratch_ / "json");
    const int status = std::system(
        absl::StrCat("(", command, ") >", Path("log"), " 2>&1").c_str());
    output_ = ReadFile(scratch_ / "log").value();
    json_ = Json::parse(ReadFile(scratch_ / "json").value_or("{}"));
    return WEXITSTATUS(status);
  }
  std::string Line(const char* program, absl::string_view arguments) const {
    return absl::StrCat(Program(program), " ", arguments, " --out ",
                        Path("out"), " --json ", Path("json"), " --verbose");
  }
  int Hlofuzz(absl::string_view arguments) {
    return Shell(Line("hlofuzz", arguments));
  }
  int Faulty(absl::string_view arguments) {
    return Shell(Line("faulty_hlofuzz", arguments));
  }

  std::string Read(const char* name) const {
    return ReadFile(scratch_ / name).value_or("(no such file)");
  }

  std::map<std::string, Json> Findings() const {
    std::map<std::string, Json> by_id;
    for (const Json& finding : json_["findings"]) {
      by_id[finding["id"]] = finding;
    }
    return by_id;
  }
  Json FindingsWithTheirText() const {
    Json findings = json_["findings"];
    for (Json& finding : findings) {
      finding.erase("seconds");
      finding["text"] = ReadFile(finding["reproducer"]).value();
    }
    return findings;
  }
  std::string PrintedReplayCommand() const {
    const size_t start = output_.find("  replay    ") + 12;
    return output_.substr(start, output_.find('\n', start) - start);
  }

  fs::path scratch_;
  std::string output_;
  Json json_;
};

class XlaCli : public Cli {
  void SetUp() override {
    if (!kHasXla) GTEST_SKIP() << "this build has no XLA";
  }
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_TESTS_CLI_FIXTURE_H_
