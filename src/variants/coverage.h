#ifndef HLOFUZZ_VARIANTS_COVERAGE_H_
#define HLOFUZZ_VARIANTS_COVERAGE_H_

#include <set>
#include <string>
#include <vector>

#include "variants/exemptions.h"
#include "variants/sources.h"

namespace hlofuzz {

// A condition has two branches. So has each use of a macro that checks.
struct FileCoverage {
  std::string name;
  int lines = 0;
  int lines_run = 0;
  // Without the two kinds below.
  int branches = 0;
  int branches_taken = 0;
  int logging_branches = 0;
  int unreachable_branches = 0;
  // With a branch that counts and wasn't taken.
  std::set<int> missed_lines;
};

// `report` is what "llvm-cov export" prints for copies of `sources`.
// `unreachable` names lines, as in "hlo_schedule.cc:12"; only those of their
// branches that weren't taken are left out.
absl::StatusOr<std::vector<FileCoverage>> ReadCoverage(
    absl::string_view report, const Sources& sources,
    const Exemptions& unreachable);

}  // namespace hlofuzz

#endif  // HLOFUZZ_VARIANTS_COVERAGE_H_
