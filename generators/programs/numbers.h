// The elements of constants and arguments.

#ifndef HLOFUZZ_GENERATORS_PROGRAMS_NUMBERS_H_
#define HLOFUZZ_GENERATORS_PROGRAMS_NUMBERS_H_

#include "generators/tape.h"
#include "hlo/array.h"

namespace hlofuzz {

// A negative number wraps around in an unsigned type.
Array Filled(const ArrayShape& shape, Number number);

// Mostly one number throughout, of those that rewrites look for.
Array DrawConstant(const ArrayShape& shape, Tape& tape);

// Mostly small and different, so that they serve as indices, sum exactly and
// show a misplaced element. At times with zeros of both signs, NaN, infinities
// and extremes.
Array DrawArgument(const ArrayShape& shape, Tape& tape);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_PROGRAMS_NUMBERS_H_
