#ifndef HLOFUZZ_VARIANTS_EXEMPTIONS_H_
#define HLOFUZZ_VARIANTS_EXEMPTIONS_H_

#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace hlofuzz {

// What a score leaves out, and the reason for each.
using Exemptions = std::map<std::string, std::string>;

// Reads a name and a reason from each row of tab-separated values after the
// header, or from the rows "| `name`, `name` | reason |" of a Markdown page.
absl::StatusOr<Exemptions> ReadExemptions(absl::string_view page,
                                          absl::string_view source);
absl::StatusOr<Exemptions> LoadExemptions(const std::string& page_name);

}  // namespace hlofuzz

#endif  // HLOFUZZ_VARIANTS_EXEMPTIONS_H_
