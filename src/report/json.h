#ifndef HLOFUZZ_REPORT_JSON_H_
#define HLOFUZZ_REPORT_JSON_H_

#include <string>

#include "runner/results.h"
#include "variants/coverage.h"

namespace hlofuzz {

inline constexpr int kJsonVersion = 1;

// See docs/formats.md.
std::string WriteJson(const Results& results);

struct SavedResults {
  Results results;
  std::vector<FileCoverage> coverage;
};

// The findings get no cases, which are in their reproducers.
absl::StatusOr<SavedResults> ReadJson(absl::string_view text);

// Adds the files to what WriteJson wrote.
std::string WriteCoverageJson(absl::string_view results,
                              const std::vector<FileCoverage>& files);

const char* NameOf(InputResult::Status status);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_JSON_H_
