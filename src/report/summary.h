// What every report says, in plain text.

#ifndef HLOFUZZ_REPORT_SUMMARY_H_
#define HLOFUZZ_REPORT_SUMMARY_H_

#include <string>
#include <vector>

#include "runner/results.h"

namespace hlofuzz {

// "1 new finding, 9 known".
std::string CountOfFindings(const Results& results);
// "120,000 cases in 30.0 s with seed 1".
std::string ExtentOf(const Results& results);

inline constexpr char kNothingChecked[] = "nothing was checked";
// Whatever keeps a run from passing, other than a new finding.
std::vector<std::string> ProblemsOf(const Results& results);
// Such as "3/4".
std::vector<std::string> MissingShards(const Results& results);

std::vector<const Finding*> NewOnesFirst(const Results& results);

// "3 instructions", or the bytes of a document that has none.
std::string SizeOf(const Case& test_case);
// The start of the edits and the module, indented.
std::string ExcerptOf(const Case& test_case);
// Empty if the finding has no file. `program` is how the user starts hlofuzz.
std::string ReplayCommand(const std::string& program, const Finding& finding);
// The rule, the results, the excerpt and the command.
std::string DescribeFinding(const std::string& program, const Finding& finding);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_SUMMARY_H_
