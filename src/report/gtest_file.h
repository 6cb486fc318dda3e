#ifndef HLOFUZZ_REPORT_GTEST_FILE_H_
#define HLOFUZZ_REPORT_GTEST_FILE_H_

#include <set>
#include <string>
#include <vector>

#include "triage/reproducer.h"

namespace hlofuzz {

struct TestHelper;

// Findings as a source file for XLA's own suite. It needs only XLA and
// GoogleTest, and each test passes once its defect is fixed.
class GtestFile {
 public:
  // It is an error if XLA's API cannot show the finding.
  absl::Status Add(const std::string& id, const Reproducer& reproducer);
  std::string Write() const;

 private:
  std::set<std::string> includes_;
  std::vector<const TestHelper*> helpers_;
  std::string tests_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_GTEST_FILE_H_
