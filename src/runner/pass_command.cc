#include "runner/pass_command.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "absl/time/clock.h"
#include "base/files.h"
#include "base/text.h"
#include "hlo/text_format.h"
#include "runner/subprocess.h"

namespace hlofuzz {
namespace {

constexpr char kSimplestModule[] =
    "HloModule m\nENTRY e {\n  ROOT p = f32[] parameter(0)\n}\n";

// A worker may be killed at any time, and would leave a real file behind.
class MemoryFile {
 public:
  MemoryFile() = default;
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  int descriptor() const { return descriptor_; }
  absl::StatusOr<std::string> Read() const {
    return ReadFile(absl::StrCat("/proc/self/fd/", descriptor_));
  }

 private:
  int descriptor_ = memfd_create("pass command", MFD_CLOEXEC);
};

absl::StatusOr<std::string> Filter(const std::string& command,
                                   absl::Duration timeout,
                                   absl::string_view text) {
  const MemoryFile input, output, errors;
  if (errors.descriptor() < 0 || !WriteAll(input.descriptor(), text)) {
    return absl::InternalError(
        absl::StrCat("cannot hand over a module: ", std::strerror(errno)));
  }
  lseek(input.descriptor(), 0, SEEK_SET);
  Subprocess process;
  HLOFUZZ_RETURN_IF_ERROR(process.StartAsFilter(
      {"sh", "-c", command},
      {input.descriptor(), output.descriptor(), errors.descriptor()}));
  const absl::StatusOr<bool> succeeded =
      process.WaitUntil(absl::Now() + timeout);
  if (absl::IsDeadlineExceeded(succeeded.status())) {
    return absl::AbortedError(absl::StrCat("no end within the time limit of ",
                                           absl::FormatDuration(timeout)));
  }
  HLOFUZZ_RETURN_IF_ERROR(succeeded.status());
  if (*succeeded) return output.Read();
  const std::string log = errors.Read().value_or("");
  // A failed check is followed by its stack.
  const size_t check =
      std::min(log.find("Check failed"), log.find("RET_CHECK"));
  const size_t line =
      check == std::string::npos ? 0 : log.rfind('\n', check) + 1;
  return absl::AbortedError(absl::StrCat(
      "exit status ", process.exit_status(), log.empty() ? "" : ": ",
      check == std::string::npos ? EndOf(log) : OneLine(log.substr(line))));
}

}  // namespace

absl::StatusOr<TextPass> PassOfCommand(std::string command,
                                       absl::Duration timeout) {
  // A program's path needs no quotes.
  if (command.find('/') != std::string::npos &&
      access(command.c_str(), X_OK) == 0)
    command = ShellQuote(command);
  const absl::StatusOr<std::string> printed =
      Filter(command, timeout, kSimplestModule);
  if (absl::IsAborted(printed.status())) {
    return Invalid("--pass-command fails on a module of one parameter, with ",
                   printed.status().message());
  }
  HLOFUZZ_RETURN_IF_ERROR(printed.status());
  HLOFUZZ_RETURN_IF_ERROR(
      At("--pass-command must read HLO text from standard input and print it",
         ReadText(*printed, "its output").status()));
  return TextPass([command, timeout](absl::string_view text) {
    return Filter(command, timeout, text);
  });
}

}  // namespace hlofuzz
