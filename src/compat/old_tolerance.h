// Where the contract of a pass leaves a result open, judged from the values of
// one operation alone.

#ifndef HLOFUZZ_COMPAT_OLD_TOLERANCE_H_
#define HLOFUZZ_COMPAT_OLD_TOLERANCE_H_

#include "hlo/evaluation.h"

namespace hlofuzz::reference {

// Whether the program has no one meaning from here on: a signed overflow, an
// integer division by zero or negative power, a float outside the integers that
// it is converted to, an index past 63 bits or a promise about indices, or a
// reduction or scatter whose order or number of initial values would show.
bool IsUndefined(const Operation& operation);

// Whether a float overflowed or underflowed, or infinities cancelled.
bool LeavesFloatRange(const Operation& operation);

// Gives the results that another rounding or order of summing could have: each
// inexact one moves by a few units in the last place, and a zero or NaN whose
// sign is open may change it. Exact results stay. An odd trial mirrors the one
// before it. `turn` counts the operations of a run. Returns false if it is no
// such operation.
bool RoundOtherwise(Operation& operation, int64_t turn, int trial);

}  // namespace hlofuzz::reference

#endif  // HLOFUZZ_COMPAT_OLD_TOLERANCE_H_
