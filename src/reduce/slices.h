// Shrinks that leave the remaining operations as they are, for failures that
// need them to compile and run.

#ifndef HLOFUZZ_REDUCE_SLICES_H_
#define HLOFUZZ_REDUCE_SLICES_H_

#include "reduce/shrinks.h"

namespace hlofuzz {

// Takes instructions out of the entry. Those that the rest uses become
// parameters, and what only they used becomes a result.
bool CutFromEntry(Case& test_case, Items instructions);

// Keeps only these computations and their callees, with the last as the entry.
bool KeepComputations(Case& test_case, Items computations);

// The attributes for what takes an instruction's place: its sharding, if any.
Attributes OnlySharding(const Instruction& instruction);

// Drops the attributes of the module that depend on its entry's shape.
void UnpinEntryShape(Module& module);

// Keeps what `kept` calls, directly or not.
void DropUnreached(Module& module, std::vector<ComputationId> kept);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REDUCE_SLICES_H_
