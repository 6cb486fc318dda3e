// For the tests that need the real jaxlib.

#ifndef HLOFUZZ_TESTS_JAX_FIXTURE_H_
#define HLOFUZZ_TESTS_JAX_FIXTURE_H_

#include "subject/jaxlib.h"
#include "tests/cli_fixture.h"

namespace hlofuzz {

// Read before Cli switches jaxlib off for the other tests.
inline const bool kIsJaxlibOff = [] {
  const char* setting = std::getenv("HLOFUZZ_JAXLIB");
  return setting != nullptr && absl::string_view(setting) == "off";
}();

class Jaxlib : public Cli {
 protected:
  void SetUp() override {
    if (kIsJaxlibOff) GTEST_SKIP() << "HLOFUZZ_JAXLIB is off";
    unsetenv("HLOFUZZ_JAXLIB");
  }

  // It installs the release if need be.
  static std::string PythonOf(const std::string& release) {
    const std::string folder =
        R"("${HLOFUZZ_CACHE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/hlofuzz}"/jaxlib-)" +
        release;
    EXPECT_EQ(std::system(absl::StrCat("bash python/install-jaxlib ", release,
                                       " ", folder)
                              .c_str()),
              0);
    return folder + "/bin/python";
  }

  // Shell commands, after which Python imports the checkout's package.
  static std::string WithPackage() {
    return absl::StrCat("export PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=",
                        ShellQuote((fs::current_path() / "python").string()),
                        " HLOFUZZ_PROGRAM=", Program("hlofuzz"), "; ");
  }
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_TESTS_JAX_FIXTURE_H_
