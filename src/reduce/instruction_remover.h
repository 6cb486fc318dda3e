#ifndef HLOFUZZ_REDUCE_INSTRUCTION_REMOVER_H_
#define HLOFUZZ_REDUCE_INSTRUCTION_REMOVER_H_

#include "hlo/step.h"

namespace hlofuzz {

// What the users of a removed instruction use instead.
enum class StandIn { kItsOperands, kOneOperand, kNothing, kEarlierOfItsShape };

// Takes instructions out of a compact case and keeps it well typed: a user
// whose operands no longer fit becomes a plain operation. Returns false if that
// would leave a computation with no fitting root.
bool RemoveFromCase(Case& test_case, IdSpan ids, StandIn stand_in);

}  // namespace hlofuzz

#endif  // HLOFUZZ_REDUCE_INSTRUCTION_REMOVER_H_
