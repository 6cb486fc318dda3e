#include <filesystem>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/output_files.h"
#include "report/html/page.h"
#include "report/merge.h"

namespace hlofuzz {
namespace {

absl::StatusOr<std::vector<std::string>> ResultsToReport(
    const Command& command, const std::string& default_folder) {
  const Flags& flags = command.flags;
  if (flags.paths.empty() && !flags.history.empty() &&
      !IsFolder(default_folder))
    return std::vector<std::string>();
  std::vector<std::string> files;
  for (const std::string& path :
       flags.paths.empty() ? std::vector{default_folder} : flags.paths) {
    HLOFUZZ_ASSIGN_OR_RETURN(const std::vector<std::string> found,
                             FindResults(path));
    if (found.empty() || (flags.paths.empty() && !IsFolder(path)))
      return Invalid(
          path,
          ": holds no results. A run that saves no reproducer makes no folder, "
          "so give it --json FILE, and then 'report FILE'");
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

}  // namespace

absl::StatusOr<ExitStatus> Report(Command& command) {
  Flags& flags = command.flags;
  std::filesystem::path out = command.settings.out_folder;
  if (flags.html.empty() && out.extension() == ".html")
    flags.html = std::exchange(out, kDefaultOut);
  if (flags.html.empty()) flags.html = out / "report.html";
  HLOFUZZ_RETURN_IF_ERROR(CheckOutputFiles(command, OutputFilesOf(command)));
  HLOFUZZ_ASSIGN_OR_RETURN(const auto files, ResultsToReport(command, out));
  HLOFUZZ_ASSIGN_OR_RETURN(SavedResults saved,
                           MergeResults(files, command.settings.known));
  std::vector<timing::HistoryEntry> history;
  if (!flags.history.empty()) {
    HLOFUZZ_ASSIGN_OR_RETURN(const std::string text, ReadFile(flags.history));
    HLOFUZZ_ASSIGN_OR_RETURN(history, timing::ReadHistory(text, flags.history));
  }

  const HtmlPage page = WriteHtmlPage(command.terminal.program(), saved,
                                      command.settings.known, history);
  if (Interrupted()) return kInterruptedStatus;
  HLOFUZZ_RETURN_IF_ERROR(WriteFileAtomically(flags.html, page.html));
  if (!page.drawing.ok())
    command.terminal.PrintError(
        absl::StrCat("warning: graphs are missing: ", page.drawing.message()));
  command.results = std::move(saved.results);
  const int status =
      files.empty() ? kNothingNew : command.Finish(absl::OkStatus());
  command.terminal.Print(
      absl::StrCat("Wrote ", OneLine(flags.html, 1000), "\n"));
  return static_cast<ExitStatus>(status);
}

}  // namespace hlofuzz
