#ifndef HLOFUZZ_REPORT_HTML_BLAME_H_
#define HLOFUZZ_REPORT_HTML_BLAME_H_

#include <set>
#include <string>

#include "runner/results.h"

namespace hlofuzz {

// The names of the instructions that a failure is about: those that its steps
// and results name, and those with its defect's trigger. Failing that, those
// that a pass rewrote.
std::set<std::string> BlamedNames(const Case& test_case, const Failure& failure,
                                  const KnownDefect* defect);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_HTML_BLAME_H_
