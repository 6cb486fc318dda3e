#include <nlohmann/json.hpp>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "cli/command.h"

namespace hlofuzz {

namespace {

std::vector<std::string> SubjectNamesOf(const Command& command,
                                        const Property& property) {
  std::vector<std::string> names;
  for (const Target& target : TargetsOf(command.subjects, {&property}))
    names.push_back(target.subject->name());
  return names;
}

bool IsOfSelectedProperty(const Command& command, const KnownDefect& defect) {
  return std::ranges::count(command.properties,
                            FindProperty(defect.reproducer.property)) > 0;
}

}  // namespace

void List(Command& command) {
  std::string out = "Subjects\n";
  const auto add_row = [&](absl::string_view name, absl::string_view text) {
    absl::StrAppendFormat(&out, "  %-38s %s\n", name, OneLine(text));
  };
  for (const auto& [name, description] : command.results.subjects) {
    add_row(name, description);
  }
  out += "\nProperties, and the subjects of each\n";
  for (const Property* property : command.fuzzed_properties) {
    const std::vector<std::string> subjects =
        SubjectNamesOf(command, *property);
    if (subjects.empty()) continue;
    add_row(
        property->name,
        absl::StrCat(property->summary, " (", absl::StrJoin(subjects, ", "),
                     FindProperty(property->name) ? ")" : "; only fuzzed)"));
  }
  std::filesystem::path folder;
  for (const KnownDefect& defect : command.settings.known) {
    if (const auto own = std::filesystem::path(defect.path).parent_path();
        std::exchange(folder, own) != own)
      absl::StrAppend(&out, "\nKnown findings, in ",
                      OneLine(own.string(), 1000), "\n");
    if (IsOfSelectedProperty(command, defect)) {
      add_row(defect.id,
              absl::StrCat(defect.reproducer.subject, ": ", defect.summary));
    }
  }
  command.terminal.Print(out);
  for (const std::string& warning : command.results.warnings) {
    command.terminal.PrintError(warning);
  }
}

std::string ListAsJson(const Command& command) {
  using Json = nlohmann::ordered_json;
  Json all = {{"version", 1},
              {"subjects", Json::array()},
              {"properties", Json::array()},
              {"known", Json::array()}};
  for (const Subject* subject : command.subjects)
    all["subjects"].push_back({{"name", subject->name()},
                               {"release", subject->version()},
                               {"description", subject->description()}});
  for (const Property* property : command.fuzzed_properties) {
    const std::vector<std::string> subjects =
        SubjectNamesOf(command, *property);
    if (subjects.empty()) continue;
    all["properties"].push_back(
        {{"name", property->name},
         {"summary", property->summary},
         {"subjects", subjects},
         {"only_fuzzed", FindProperty(property->name) == nullptr}});
  }
  for (const KnownDefect& defect : command.settings.known) {
    const Reproducer& example = defect.reproducer;
    if (!IsOfSelectedProperty(command, defect)) continue;
    const absl::string_view cause = FindAttribute(example.other_lines, "cause");
    all["known"].push_back(
        {{"id", defect.id},
         {"subject", example.subject},
         {"property", example.property},
         {"summary", defect.summary},
         {"cause", cause.empty() ? defect.id : std::string(cause)},
         {"arguable",
          std::string(FindAttribute(example.other_lines, "arguable"))},
         {"releases", defect.releases},
         {"path", defect.path}});
  }
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace hlofuzz
