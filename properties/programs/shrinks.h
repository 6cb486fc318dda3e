// The ways to make a typed program smaller that keep it one that can be
// evaluated.

#ifndef HLOFUZZ_PROPERTIES_PROGRAMS_SHRINKS_H_
#define HLOFUZZ_PROPERTIES_PROGRAMS_SHRINKS_H_

#include "reduce/shrinks.h"

namespace hlofuzz {

const std::vector<Shrink>& ProgramShrinks();

// Of instructions of the entry. What only they used goes.
bool MakeParameters(Case& test_case, Items instructions);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PROGRAMS_SHRINKS_H_
