// When an instruction may write its result over an operand.

#ifndef HLOFUZZ_REFERENCE_MEMORY_IN_PLACE_H_
#define HLOFUZZ_REFERENCE_MEMORY_IN_PLACE_H_

#include <vector>

#include "absl/functional/function_ref.h"
#include "hlo/memory/positions.h"

namespace hlofuzz::reference {

// Whether `written` may take exactly the bytes of some of its instruction's
// operands: those at whose positions `is_there`. It says no only for operations
// that are known to read an element after they have written the one in its
// place.
bool MayOverwrite(const Module& module, const Positions& positions,
                  Position written, absl::FunctionRef<bool(Position)> is_there);

using Updates = std::vector<std::pair<Position, Position>>;

// The operands that it updates by definition, each with the result that it
// becomes. A fusion does so if one of its results updates a parameter.
// The module must be valid.
Updates UpdatesOf(const Module& module, const Positions& positions,
                  InstructionId id);

// It takes its input, the array that it writes into, and offsets in both.
bool IsPermuteInPlace(const Instruction& instruction);

}  // namespace hlofuzz::reference

#endif  // HLOFUZZ_REFERENCE_MEMORY_IN_PLACE_H_
