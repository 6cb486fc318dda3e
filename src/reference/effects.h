// What a pass must keep of a module's side effects, as far as its graph shows.

#ifndef HLOFUZZ_REFERENCE_EFFECTS_H_
#define HLOFUZZ_REFERENCE_EFFECTS_H_

#include <optional>
#include <string>

#include "hlo/module.h"

namespace hlofuzz::reference {

// Transfers, and custom calls that say so.
bool HasSideEffect(const Instruction& instruction);

// An effect that always ran and now runs less often, one that runs more often
// than it could, or a new one. Effects are told apart by their configuration.
std::optional<std::string> FindChangedEffect(const Module& before,
                                             const Module& after);

// Two effects that tokens or control edges ordered, and that no path orders
// now. An order that came only of data needn't last: the data may be unneeded.
std::optional<std::string> FindReorderedEffects(const Module& before,
                                                const Module& after);

}  // namespace hlofuzz::reference

#endif  // HLOFUZZ_REFERENCE_EFFECTS_H_
