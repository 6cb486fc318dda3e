// A finding for those who have JAX, and not hlofuzz.

#ifndef HLOFUZZ_REPORT_BUG_REPORT_H_
#define HLOFUZZ_REPORT_BUG_REPORT_H_

#include "runner/results.h"

namespace hlofuzz {

absl::StatusOr<std::string> WriteJaxScript(const Finding& finding,
                                           const Subject* subject);
// Markdown, with that script in it.
absl::StatusOr<std::string> WriteBugReport(const Finding& finding,
                                           const Subject* subject);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_BUG_REPORT_H_
