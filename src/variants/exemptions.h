#ifndef HLOFUZZ_VARIANTS_EXEMPTIONS_H_
#define HLOFUZZ_VARIANTS_EXEMPTIONS_H_

#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace hlofuzz {

// What a score leaves out, and the reason for each.
using Exemptions = std::map<std::string, std::string>;

// Reads the rows "| `name`, `name` | reason |" of a page of the docs, so that
// what is published is what is used.
absl::StatusOr<Exemptions> ReadExemptions(absl::string_view page,
                                          absl::string_view source);
absl::StatusOr<Exemptions> LoadExemptions(const std::string& page_name);

}  // namespace hlofuzz

#endif  // HLOFUZZ_VARIANTS_EXEMPTIONS_H_
