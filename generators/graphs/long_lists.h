// Code that loops over a list can go wrong only when the list is long, or has
// one length. These make long ones of the lists that are seldom long by chance.

#ifndef HLOFUZZ_GENERATORS_GRAPHS_LONG_LISTS_H_
#define HLOFUZZ_GENERATORS_GRAPHS_LONG_LISTS_H_

#include "generators/policy.h"
#include "hlo/module.h"

namespace hlofuzz {

// May give one instruction many users, control predecessors or control
// successors. Takes a compact module, and leaves it so.
void AddLongList(Module& module, Sampler& sampler);

// Whether unused instructions may be added beside this one, and use it.
bool CanHaveMoreUsers(const Module& module, InstructionId id);

// Appends a plain scalar operation to `beside`'s computation. Its name is not
// yet unique.
InstructionId AddBeside(Module& module, InstructionId beside, IdList operands);

// The one with the most edges in or out.
InstructionId BusiestOf(const Module& module, IdSpan ids);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_GRAPHS_LONG_LISTS_H_
