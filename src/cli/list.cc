#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "cli/command.h"

namespace hlofuzz {

void List(Command& command) {
  std::string out = "Subjects\n";
  const auto add_row = [&](absl::string_view name, absl::string_view text) {
    absl::StrAppendFormat(&out, "  %-38s %s\n", name, OneLine(text));
  };
  for (const auto& [name, description] : command.results.subjects) {
    add_row(name, description);
  }
  out += "\nProperties, and the subjects on which each is a fuzz target\n";
  for (const Property* property : command.fuzzed_properties) {
    std::vector<std::string> subjects;
    for (const Target& target : TargetsOf(command.subjects, {property})) {
      subjects.push_back(target.subject->name());
    }
    if (subjects.empty()) continue;
    add_row(
        property->name,
        absl::StrCat(property->summary, " (", absl::StrJoin(subjects, ", "),
                     FindProperty(property->name) ? ")" : "; only fuzzed)"));
  }
  absl::StrAppend(&out, "\nKnown findings, in ",
                  OneLine(command.flags.corpus, 1000), "/known\n");
  for (const KnownDefect& defect : command.settings.known) {
    if (std::ranges::count(command.properties,
                           FindProperty(defect.reproducer.property)) > 0) {
      add_row(defect.id,
              absl::StrCat(defect.reproducer.subject, ": ", defect.summary));
    }
  }
  command.terminal.Print(out);
  for (const std::string& warning : command.results.warnings) {
    command.terminal.PrintError(warning);
  }
}

}  // namespace hlofuzz
