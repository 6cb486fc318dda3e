// What `bench` prints.

#ifndef HLOFUZZ_TIMING_TABLES_H_
#define HLOFUZZ_TIMING_TABLES_H_

#include <string>
#include <vector>

#include "timing/history.h"

namespace hlofuzz::timing {

// With three digits, as "1.25 ms", "310 MB" and "+12.5%".
std::string DescribeSeconds(double seconds);
std::string DescribeBytes(double bytes);
std::string DescribeRatio(std::optional<double> ratio);

// The median time and memory of each benchmark, on one side or on two.
std::string DescribeMedians(absl::Span<const Measurements> sides);

// Native against XLA, for benchmarks named OPERATION/SUBJECT/SHAPE/SIZE. Empty
// if none ran on both.
std::string DescribeSubjects(const Measurements& measurements);

// Each benchmark KIND-WAY/REST against KIND-bare/REST. Empty if there is none.
std::string DescribeOverheads(const Measurements& measurements);

std::string DescribeComparison(const Comparison& comparison);

std::string DescribeHistory(const std::vector<HistoryEntry>& history,
                            const std::vector<HistoryStep>& steps);

}  // namespace hlofuzz::timing

#endif  // HLOFUZZ_TIMING_TABLES_H_
