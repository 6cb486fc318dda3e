// The files that hold results.

#ifndef HLOFUZZ_REPORT_SAVED_RESULTS_H_
#define HLOFUZZ_REPORT_SAVED_RESULTS_H_

#include <string>
#include <vector>

#include "report/json.h"
#include "runner/results.h"
#include "variants/coverage.h"

namespace hlofuzz {

// The file in --out that holds the results. Shards may share a folder.
std::string ResultsFileName(Shard shard);
bool IsResultsFile(const std::string& path);

// A folder's own results or, if it has none, those of the folders in it. Any
// other path stands for itself.
absl::StatusOr<std::vector<std::string>> FindResults(const std::string& path);

// Each finding gets its reproducer: from beside the file, since folders move
// between machines, or else from the path that it records, or else from
// `known`.
absl::StatusOr<SavedResults> LoadResults(const std::string& path,
                                         const std::vector<KnownDefect>& known);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_SAVED_RESULTS_H_
