// The reports of "mutate" and "coverage", as text and as JSON.

#ifndef HLOFUZZ_REPORT_SCORES_H_
#define HLOFUZZ_REPORT_SCORES_H_

#include <string>
#include <vector>

#include "report/json.h"
#include "variants/coverage.h"
#include "variants/trial.h"

namespace hlofuzz {

std::string DescribeFault(const Fault& fault);
std::string DescribeTrial(const Trial& trial);
std::string DescribeScore(const std::vector<Trial>& trials);
std::string WriteTrialsJson(const std::vector<Trial>& trials, uint64_t seed);

std::string DescribeCoverage(const std::vector<FileCoverage>& files);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_SCORES_H_
