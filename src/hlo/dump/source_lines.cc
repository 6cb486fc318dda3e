#include "hlo/dump/source_lines.h"

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {

namespace {

absl::string_view FieldOf(absl::string_view braced, absl::string_view key) {
  absl::string_view value;
  VisitFields(braced, [&](Field field) {
    if (field.key == key) value = field.value;
  });
  return value;
}

}  // namespace

std::vector<std::string> SourceLinesOf(const Module& module,
                                       absl::string_view source) {
  // By a table's name and a row's number, which starts at one.
  absl::flat_hash_map<std::pair<absl::string_view, std::string>,
                      absl::string_view>
      rows;
  for (const DebugTable& table : module.debug_tables) {
    for (size_t i = 0; i < table.rows.size(); ++i)
      rows[{table.name, absl::StrCat(i + 1)}] = table.rows[i];
  }
  const auto row = [&](absl::string_view table, absl::string_view number) {
    return rows[{table, std::string(number)}];
  };
  std::vector<std::string> lines;
  for (const Instruction& instruction : module.instructions) {
    const absl::string_view metadata =
        FindAttribute(instruction.attributes, "metadata");
    absl::string_view file = FieldOf(metadata, "source_file"),
                      line = FieldOf(metadata, "source_line");
    if (file.empty()) {
      const absl::string_view frame =
          row("StackFrames", FieldOf(metadata, "stack_frame_id"));
      const absl::string_view place =
          row("FileLocations", FieldOf(frame, "file_location_id"));
      file = row("FileNames", FieldOf(place, "file_name_id"));
      line = FieldOf(place, "line");
    }
    const std::string name = Scanner(file).QuotedString().value_or("");
    lines.push_back(name.empty() || line.empty()
                        ? ""
                        : absl::StrCat(name == "-" ? source : name, ":", line));
  }
  return lines;
}

}  // namespace hlofuzz
