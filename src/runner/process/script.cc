#include "runner/process/script.h"

#include <unistd.h>

#include <algorithm>

#include "absl/time/clock.h"
#include "base/files.h"
#include "base/subprocess.h"
#include "base/text.h"

namespace hlofuzz {
namespace {

constexpr char kSuccess[] = "exit status 0";

// std::regex recurses on the length of its text.
absl::StatusOr<std::shared_ptr<regex_t>> Compile(const std::string& pattern) {
  auto compiled = std::make_unique<regex_t>();
  if (const int error = regcomp(compiled.get(), pattern.c_str(),
                                REG_EXTENDED | REG_NEWLINE | REG_NOSUB)) {
    char cause[200];
    regerror(error, compiled.get(), cause, sizeof cause);
    return Invalid("--pattern is no regular expression: ", cause);
  }
  return std::shared_ptr<regex_t>(compiled.release(), [](regex_t* done) {
    regfree(done);
    delete done;
  });
}

}  // namespace

absl::StatusOr<Script> Script::Start(Options options,
                                     const std::string& file_name,
                                     absl::string_view original) {
  options.command = ShellCommand(options.command);
  HLOFUZZ_ASSIGN_OR_RETURN(ScratchFolder scratch, ScratchFolder::Create());
  Script script(std::move(options), std::move(scratch));
  const std::string& pattern = script.options_.pattern;
  if (!pattern.empty()) {
    HLOFUZZ_ASSIGN_OR_RETURN(script.pattern_, Compile(pattern));
  }
  const absl::Time start = absl::Now();
  HLOFUZZ_ASSIGN_OR_RETURN(script.ending_, script.Run(file_name, original));
  const std::string printed = script.output_.empty()
                                  ? "it printed nothing"
                                  : "it printed: " + EndOf(script.output_);
  if (IsOneOf(script.ending_, {"exit status 126", "exit status 127"})) {
    return Invalid("the script cannot be run; ", printed);
  }
  if (!script.PrintedPattern())
    return Invalid("the script's output doesn't match the pattern; ", printed);
  if (pattern.empty() && script.ending_ == kSuccess) {
    return Invalid(
        "the script succeeds on it, and must exit with another status while "
        "the bug is there");
  }
  if (!script.options_.timeout)
    script.options_.timeout = absl::Seconds(5) + 5 * (absl::Now() - start);
  return script;
}

absl::StatusOr<bool> Script::Fails(const std::string& file_name,
                                   absl::string_view content) {
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string ending, Run(file_name, content));
  return ending == ending_ && PrintedPattern();
}

absl::StatusOr<std::string> Script::Run(const std::string& file_name,
                                        absl::string_view content) {
  const std::string path = scratch_.path() / "input" / file_name;
  const std::string log = scratch_.path() / "output";
  HLOFUZZ_RETURN_IF_ERROR(WriteFileAtomically(path, content));
  const absl::Time timeout =
      absl::Now() + options_.timeout.value_or(absl::InfiniteDuration());
  Subprocess process;
  HLOFUZZ_RETURN_IF_ERROR(process.Start(
      {"sh", "-c", options_.command + " \"$1\"", "sh", path}, log));
  absl::Status waited =
      process.WaitUntil(std::min(timeout, options_.deadline)).status();
  if (absl::IsCancelled(waited)) return waited;
  if (!waited.ok() && options_.deadline < timeout) {
    return absl::DeadlineExceededError(
        "the script outlasts --time; if a hang is the bug, give "
        "--case-timeout");
  }
  ++runs_;
  HLOFUZZ_ASSIGN_OR_RETURN(output_, ReadFile(log));
  std::ranges::replace(output_, '\0', '\n');
  return waited.ok() ? absl::StrCat("exit status ", process.exit_status())
                     : "a timeout";
}

bool Script::PrintedPattern() const {
  return pattern_ == nullptr ||
         regexec(pattern_.get(), output_.c_str(), 0, nullptr, 0) == 0;
}

}  // namespace hlofuzz
