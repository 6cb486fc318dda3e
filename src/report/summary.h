// What every report says, in plain text.

#ifndef HLOFUZZ_REPORT_SUMMARY_H_
#define HLOFUZZ_REPORT_SUMMARY_H_

#include <string>
#include <vector>

#include "runner/results.h"

namespace hlofuzz {

// Rounded down, so that "100%" means all.
std::string Percentage(double share);
// Lines of up to 100 columns, the later ones indented as far as the label is
// long. A longer word stays whole.
std::string Wrapped(absl::string_view text, absl::string_view label = "");

// "1 new finding, 9 known".
std::string CountOfFindings(const Results& results);
// "120,000 cases in 30.0 s with seed 1".
std::string ExtentOf(const Results& results);

// A line for each reason why cases weren't judged, the commonest first.
std::vector<std::string> SkipsOf(const Results& results);

// The share of the elements that was compared, and then a line for each reason
// why others weren't. None if no values were to be compared.
std::vector<std::string> JudgedOf(const Counters& counters);

// Those of every component.
std::vector<CounterTable> AllCounterTables();
// With a count for each of the table's columns.
std::map<std::string, std::vector<int64_t>> RowsOf(const CounterTable& table,
                                                   const Counters& counters);

inline constexpr char kNothingChecked[] = "nothing was checked";
// Whatever keeps a run from passing, other than a new finding.
std::vector<std::string> ProblemsOf(const Results& results);
// Such as "3/4".
std::vector<std::string> MissingShards(const Results& results);

std::vector<const Finding*> NewOnesFirst(const Results& results);

// Such as "xla crashed in cse".
std::string WhatWentWrong(const Finding& finding);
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
