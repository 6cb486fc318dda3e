// Survives a subject's crash within the process. Inputs often run into one of
// XLA's known crashes, and a restart for each would leave no time
// to fuzz.

#ifndef HLOFUZZ_FUZZ_TRAP_H_
#define HLOFUZZ_FUZZ_TRAP_H_

#include <cstdint>

#include "triage/diagnosis.h"

namespace hlofuzz {

// Call it after libFuzzer has set its signal handlers. From then on, what a
// subject prints is dropped, until ShowOutput.
void InstallTrap();
void ShowOutput();

// Like RunProperty, with a crash as one more failure. No destructor runs on
// the way out, so the memory of that run is lost. Gives ResourceExhausted for a
// case that is within the memory limit, but too costly to finish.
Outcome RunTrapped(const Target& target, const Case& test_case);

// How much has been lost so.
int64_t AbandonedBytes();

}  // namespace hlofuzz

#endif  // HLOFUZZ_FUZZ_TRAP_H_
