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
// show a misplaced element. At times with zeros of both signs, NaN, infinities,
// extremes and integers of any size.
Array DrawArgument(const ArrayShape& shape, Tape& tape);

// Fractions as small as a network's weights, or indices below 4. A real program
// has so many parameters that otherwise one of them spoils every result.
Array DrawMildArgument(const ArrayShape& shape, bool is_positive, Tape& tape);

}  // namespace hlofuzz

#endif  // HLOFUZZ_GENERATORS_PROGRAMS_NUMBERS_H_
