#ifndef HLOFUZZ_REFERENCE_MEMORY_NEEDED_H_
#define HLOFUZZ_REFERENCE_MEMORY_NEEDED_H_

#include "absl/container/flat_hash_set.h"
#include "hlo/module.h"

namespace hlofuzz::reference {

// The instructions that a value is computed from. An element of a tuple that
// nothing takes out again is not among them.
absl::flat_hash_set<InstructionId> NeededBy(const Module& module,
                                            InstructionId root);

}  // namespace hlofuzz::reference

#endif  // HLOFUZZ_REFERENCE_MEMORY_NEEDED_H_
