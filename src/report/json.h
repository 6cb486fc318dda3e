#ifndef HLOFUZZ_REPORT_JSON_H_
#define HLOFUZZ_REPORT_JSON_H_

#include <string>

#include "runner/results.h"

namespace hlofuzz {

inline constexpr int kJsonVersion = 1;

// See docs/formats.md.
std::string WriteJson(const Results& results);

const char* NameOf(InputResult::Status status);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_JSON_H_
