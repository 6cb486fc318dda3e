// Transcendental and rounding functions of floats with bounds.

#ifndef HLOFUZZ_REFERENCE_VALUES_NUMBERS_FUNCTIONS_H_
#define HLOFUZZ_REFERENCE_VALUES_NUMBERS_FUNCTIONS_H_

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "reference/values/numbers/bounded.h"

namespace hlofuzz::values {

// In units of the last place, for every function that isn't exact.
inline constexpr double kFunctionError = 8;

using RealFunction = Bounded (*)(const Type&, const Bounded&);
// By its opcode; null for any other.
RealFunction FindRealFunction(absl::string_view opcode);

// Of a function that only rises or only falls, and gives floats of the type.
Bounded ApplyExactly(const Bounded& a,
                     absl::FunctionRef<double(double)> function);

Bounded Power(const Type& type, const Bounded& base, const Bounded& exponent);
Bounded Atan2(const Type& type, const Bounded& y, const Bounded& x);
Bounded Hypotenuse(const Type& type, const Bounded& x, const Bounded& y);
Bounded Remainder(const Type& type, const Bounded& a, const Bounded& b);

}  // namespace hlofuzz::values

#endif  // HLOFUZZ_REFERENCE_VALUES_NUMBERS_FUNCTIONS_H_
