// The ways to make a typed program smaller that keep it one that can be
// evaluated.

#ifndef HLOFUZZ_TRIAGE_PROGRAM_SHRINKS_H_
#define HLOFUZZ_TRIAGE_PROGRAM_SHRINKS_H_

#include "triage/shrinks.h"

namespace hlofuzz {

const std::vector<Shrink>& ProgramShrinks();

}  // namespace hlofuzz

#endif  // HLOFUZZ_TRIAGE_PROGRAM_SHRINKS_H_
