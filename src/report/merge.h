#ifndef HLOFUZZ_REPORT_MERGE_H_
#define HLOFUZZ_REPORT_MERGE_H_

#include <string>
#include <vector>

#include "report/saved_results.h"

namespace hlofuzz {

// Makes one result of the files of several runs or shards, with one finding for
// each id. A file that is given twice counts once.
absl::StatusOr<SavedResults> MergeResults(
    const std::vector<std::string>& files,
    const std::vector<KnownDefect>& known);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_MERGE_H_
