// The parts of the page that show what a run reached. Each is empty if there is
// nothing to show.

#ifndef HLOFUZZ_REPORT_HTML_EXERCISED_H_
#define HLOFUZZ_REPORT_HTML_EXERCISED_H_

#include <string>
#include <vector>

#include "runner/results.h"
#include "variants/coverage.h"

namespace hlofuzz {

// Cases by property, the components' counters, fuzz targets, inputs, and the
// generators' features.
std::string ExercisedTables(const Results& results);

std::string CoverageTable(const std::vector<FileCoverage>& files);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_HTML_EXERCISED_H_
