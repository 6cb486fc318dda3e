#ifndef HLOFUZZ_FUZZ_SANITIZERS_H_
#define HLOFUZZ_FUZZ_SANITIZERS_H_

#include <cstdint>

#include "triage/diagnosis.h"

namespace hlofuzz {

int64_t AllocatedBytes();

// Makes it seem to libFuzzer that the present input has reached no edge. A
// merge ignores what the target returns.
void ForgetCoverage();

// Runs a case that left more memory in use than it found, and ends the process
// with LeakSanitizer's report if that was no cache being filled.
void AbortIfItLeaks(const Target& target, const Case& test_case);

}  // namespace hlofuzz

#endif  // HLOFUZZ_FUZZ_SANITIZERS_H_
