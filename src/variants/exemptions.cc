#include "variants/exemptions.h"

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/files.h"

namespace hlofuzz {

absl::StatusOr<Exemptions> ReadExemptions(absl::string_view page,
                                          absl::string_view source) {
  Exemptions exemptions;
  int number = 0;
  for (absl::string_view line : absl::StrSplit(page, '\n')) {
    ++number;
    const bool is_markdown = absl::StartsWith(line, "| `");
    if (!is_markdown && (number == 1 || !absl::StrContains(line, '\t')))
      continue;
    const std::vector<absl::string_view> cells =
        absl::StrSplit(line, is_markdown ? '|' : '\t', absl::SkipWhitespace());
    if (cells.size() < 2)
      return Invalid(source, ":", number, ": expected names and a reason");
    for (absl::string_view name :
         absl::StrSplit(cells[0], absl::ByAnyChar(" ,`"), absl::SkipEmpty())) {
      if (!exemptions.emplace(name, absl::StripAsciiWhitespace(cells[1]))
               .second) {
        return Invalid(source, ":", number, ": ", name, " is listed twice");
      }
    }
  }
  return exemptions;
}

absl::StatusOr<Exemptions> LoadExemptions(const std::string& page_name) {
  const std::string path = SharedFile(page_name);
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string page, ReadFile(path));
  return ReadExemptions(page, path);
}

}  // namespace hlofuzz
