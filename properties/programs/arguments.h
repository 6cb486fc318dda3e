#ifndef HLOFUZZ_PROPERTIES_PROGRAMS_ARGUMENTS_H_
#define HLOFUZZ_PROPERTIES_PROGRAMS_ARGUMENTS_H_

#include <vector>

#include "generators/policy.h"
#include "hlo/step.h"

namespace hlofuzz {

// The sets of arguments that a case is run on: those that it holds, and draws
// for its other parameters.
class ArgumentSets {
 public:
  static absl::StatusOr<ArgumentSets> Of(const Case& test_case,
                                         int64_t most_elements = 100'000);

  // A drawn array then starts again after so many elements, so that a script
  // can spell it out.
  void RepeatAfter(int64_t elements) { period_ = elements; }

  // None if a parameter is too large, or of a type that isn't evaluated.
  int size() const { return size_; }
  // The arrays of all parameters, in order.
  std::vector<Array> operator[](int set) const;

 private:
  explicit ArgumentSets(const Case& test_case) : case_(test_case) {}

  const Case& case_;
  int size_ = 0;
  // So many of the first are mild.
  int mild_ = 0;
  uint64_t seed_ = 0;
  int64_t period_ = INT64_MAX;
};

inline constexpr char kNoArguments[] =
    "the parameters are too large, or of a type that isn't evaluated";

// Says how many sets a new case has, and their seed.
void AddArgumentSteps(Case& test_case, bool is_users, bool is_first_round,
                      Sampler& sampler);

// Makes the case hold these, in place of its own and of any draws.
void SetArguments(Case& test_case, absl::Span<const Array> arguments);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PROGRAMS_ARGUMENTS_H_
