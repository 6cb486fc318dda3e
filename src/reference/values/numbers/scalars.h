// The operations on single elements.

#ifndef HLOFUZZ_REFERENCE_VALUES_NUMBERS_SCALARS_H_
#define HLOFUZZ_REFERENCE_VALUES_NUMBERS_SCALARS_H_

#include <concepts>
#include <functional>

#include "reference/values/numbers/element.h"

namespace hlofuzz::values {

// Its result says what its operands say about where they came from.
template <typename... Operands>
class ScalarFunction {
 public:
  ScalarFunction() = default;
  template <std::invocable<const Operands&...> Apply>
  // NOLINTNEXTLINE(google-explicit-constructor): as std::function converts.
  ScalarFunction(Apply apply) : apply_(std::move(apply)) {}

  explicit operator bool() const { return apply_ != nullptr; }
  Element operator()(const Operands&... operands) const {
    Element result = apply_(operands...);
    (result.From(operands), ...);
    return result;
  }

 private:
  std::function<Element(const Operands&...)> apply_;
};
using UnaryFunction = ScalarFunction<Element>;
using BinaryFunction = ScalarFunction<Element, Element>;

// For operands of this type. Empty for an opcode that it doesn't have.
UnaryFunction FindUnary(absl::string_view opcode, const Type& type);
BinaryFunction FindBinary(absl::string_view opcode, const Type& type);

UnaryFunction FindIntegerUnary(absl::string_view opcode, const Type& type);
BinaryFunction FindIntegerBinary(absl::string_view opcode, const Type& type);
UnaryFunction FindComplexUnary(absl::string_view opcode, const Type& type);
BinaryFunction FindComplexBinary(absl::string_view opcode, const Type& type);

// What a comparison may find, as bits.
inline constexpr int kLess = 1, kEqual = 2, kGreater = 4, kUnordered = 8;

// Whether it finds one of `orders`. A total order goes from -NaN over -0 and +0
// to +NaN. Complex numbers are ordered by their real parts first.
Element Compare(const Type& type, int orders, bool is_total, const Element& a,
                const Element& b);
Element Convert(const Type& from, const Type& to, const Element& a);

}  // namespace hlofuzz::values

#endif  // HLOFUZZ_REFERENCE_VALUES_NUMBERS_SCALARS_H_
