#ifndef HLOFUZZ_COMPAT_CHECK_FUNCTION_H_
#define HLOFUZZ_COMPAT_CHECK_FUNCTION_H_

#include <concepts>

#include "properties/outcome.h"

namespace hlofuzz {

class Subject;

// A pointer to a check. Outcome was once another name for StatusOr<Verdict>, so
// a function that returns that will do too.
class CheckFunction {
 public:
  using Pointer = Outcome (*)(const Subject&, const Case&);
  using OldPointer = absl::StatusOr<Verdict> (*)(const Subject&, const Case&);

  // NOLINTBEGIN(google-explicit-constructor)
  constexpr CheckFunction(Pointer pointer) : pointer_(pointer) {}
  // For lambdas.
  template <std::convertible_to<Pointer> Function>
  constexpr CheckFunction(Function function) : pointer_(function) {}
  template <std::convertible_to<OldPointer> Function>
    requires(!std::convertible_to<Function, Pointer>)
  constexpr CheckFunction(Function function) : old_pointer_(function) {}
  constexpr operator Pointer() const { return pointer_; }
  // NOLINTEND(google-explicit-constructor)

  Outcome operator()(const Subject& subject, const Case& test_case) const {
    return pointer_ != nullptr ? pointer_(subject, test_case)
                               : Outcome(old_pointer_(subject, test_case));
  }

 private:
  Pointer pointer_ = nullptr;
  OldPointer old_pointer_ = nullptr;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_COMPAT_CHECK_FUNCTION_H_
