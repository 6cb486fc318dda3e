#ifndef HLOFUZZ_REPORT_MARKDOWN_H_
#define HLOFUZZ_REPORT_MARKDOWN_H_

#include <string>

#include "runner/results.h"

namespace hlofuzz {

// A summary that fits in a comment on a pull request.
std::string WriteMarkdown(const std::string& program, const Results& results);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_MARKDOWN_H_
