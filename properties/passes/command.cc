#include "properties/passes/command.h"

#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "absl/time/clock.h"
#include "base/fatal_message.h"
#include "base/files.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "hlo/text/format.h"

namespace hlofuzz {
namespace {

constexpr char kSimplestModule[] =
    "HloModule m\nENTRY e {\n  ROOT p = f32[] parameter(0)\n}\n";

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
  const std::optional<FatalMessage> check = FindCheck(log);
  return absl::AbortedError(absl::StrCat("exit status ", process.exit_status(),
                                         log.empty() ? "" : ": ",
                                         check ? check->text : EndOf(log)));
}

}  // namespace

absl::StatusOr<TextPass> PassOfCommand(std::string command,
                                       absl::Duration timeout) {
  command = ShellCommand(command);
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
