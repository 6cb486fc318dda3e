#include "reference/values/numbers/cause.h"

namespace hlofuzz::values {

const char* Describe(Cause cause) {
  switch (cause) {
    case Cause::kNone:
      break;
    case Cause::kRounding:
      return "the value depends on rounding, overflow or a NaN's bits";
    case Cause::kNoArgument:
      return "a parameter has no argument";
    case Cause::kElided:
      return "a constant's elements are left out";
    case Cause::kUninterpreted:
      return "an operation is not interpreted";
    case Cause::kRandom:
      return "random numbers come from no stated algorithm";
    case Cause::kPadding:
      return "a dynamic dimension is read past its size";
    case Cause::kOtherTriangle:
      return "a Cholesky factor's other triangle is read";
    case Cause::kNotDefinite:
      return "a matrix is not positive definite";
    case Cause::kTies:
      return "an unstable sort has ties";
    case Cause::kNoOrder:
      return "a comparator gives no order";
    case Cause::kOrder:
      return "the order of a reduction or scatter shows";
    case Cause::kInitialValue:
      return "a reduction's initial value is not its identity";
    case Cause::kPromise:
      return "a promise about indices, replicas or a trip count is broken";
    case Cause::kConversion:
      return "a float does not fit its integer type";
    case Cause::kDivision:
      return "an integer is divided by zero, or the minimum by -1";
  }
  return "judged";
}

}  // namespace hlofuzz::values
