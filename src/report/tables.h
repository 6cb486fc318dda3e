// The tables of what a run has exercised, for a terminal.

#ifndef HLOFUZZ_REPORT_TABLES_H_
#define HLOFUZZ_REPORT_TABLES_H_

#include "runner/results.h"

namespace hlofuzz {

// Its cases by property, its counters and its features.
std::string TablesOfCases(const Results& results);
std::string TableOfFuzzed(const Results& results);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_TABLES_H_
