#ifndef HLOFUZZ_REPORT_JUNIT_H_
#define HLOFUZZ_REPORT_JUNIT_H_

#include <string>

#include "runner/results.h"

namespace hlofuzz {

// A suite for each subject, with a test for each property that ran. A new
// finding is a failed test, and a known one a skipped test, as is each reason
// why cases were skipped. The suite "hlofuzz"
// has an error for whatever else fails the run.
std::string WriteJunit(const std::string& program, const Results& results);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_JUNIT_H_
