#include "cli/export.h"

#include <filesystem>

#include "absl/strings/str_replace.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/known_list.h"
#include "report/bug_report.h"
#include "report/gtest_file.h"

namespace hlofuzz {

namespace {

constexpr char kNothingToExport[] = "there is no finding to export";

void WarnOfUnexported(Command& command, const Finding& finding,
                      const absl::Status& why) {
  command.results.warnings.push_back(
      absl::StrCat(finding.id, " was not exported: ", why.message()));
}

absl::Status WriteExport(Command& command, const std::string& name,
                         absl::string_view content, const std::string& what) {
  const std::string path =
      std::filesystem::path(command.settings.out_folder) / name;
  HLOFUZZ_RETURN_IF_ERROR(WriteFileAtomically(path, content));
  command.terminal.Print(
      absl::StrCat("exported ", OneLine(path, 1000), ": ", what, "\n"));
  return absl::OkStatus();
}

absl::Status ExportTests(Command& command) {
  GtestFile file;
  std::vector<std::string> ids;
  for (const Finding& finding : command.results.findings) {
    const absl::Status added = file.Add(finding.id, finding.reproducer);
    if (added.ok()) {
      ids.push_back(finding.id);
    } else {
      WarnOfUnexported(command, finding, added);
    }
  }
  if (ids.empty()) return Invalid(kNothingToExport);
  const std::string name =
      ids.size() == 1 ? absl::StrReplaceAll(ids[0], {{"-", "_"}}) : "findings";
  return WriteExport(command, name + "_test.cc", file.Write(),
                     Counted(std::ssize(ids), "test"));
}

absl::Status ExportEach(Command& command, bool as_issue) {
  bool has_exported = false;
  for (const Finding& finding : command.results.findings) {
    const Subject* subject = SubjectOf(command, finding.reproducer);
    const absl::StatusOr<std::string> text =
        as_issue ? WriteBugReport(finding, subject)
                 : WriteJaxScript(finding, subject);
    if (!text.ok()) {
      WarnOfUnexported(command, finding, text.status());
      continue;
    }
    has_exported = true;
    HLOFUZZ_RETURN_IF_ERROR(
        WriteExport(command, finding.id + (as_issue ? ".md" : ".py"), *text,
                    as_issue ? "a bug report" : "a script"));
  }
  return has_exported ? absl::OkStatus() : Invalid(kNothingToExport);
}

}  // namespace

absl::Status ExportFindings(Command& command) {
  const std::string& format = command.flags.export_format;
  return format == "gtest" ? ExportTests(command)
                           : ExportEach(command, format == "issue");
}

}  // namespace hlofuzz
