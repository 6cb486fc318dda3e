#ifndef HLOFUZZ_PROPERTIES_CHECKS_ARGUMENTS_H_
#define HLOFUZZ_PROPERTIES_CHECKS_ARGUMENTS_H_

#include <vector>

#include "hlo/step.h"

namespace hlofuzz {

// The sets of arguments that a case is run on: those that it holds, and draws
// for its other parameters.
class ArgumentSets {
 public:
  static absl::StatusOr<ArgumentSets> Of(const Case& test_case);

  // None if a parameter is too large, or of a type that isn't evaluated.
  int size() const { return size_; }
  // The arrays of all parameters, in order.
  std::vector<Array> operator[](int set) const;

 private:
  explicit ArgumentSets(const Case& test_case) : case_(test_case) {}

  const Case& case_;
  int size_ = 0;
  uint64_t seed_ = 0;
};

// Makes the case hold these, in place of its own and of any draws.
void SetArguments(Case& test_case, absl::Span<const Array> arguments);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_CHECKS_ARGUMENTS_H_
