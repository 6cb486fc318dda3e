// The reference's side of a case that is compiled.

#ifndef HLOFUZZ_PROPERTIES_COMPILE_EXPECTED_H_
#define HLOFUZZ_PROPERTIES_COMPILE_EXPECTED_H_

#include "properties/outcome.h"
#include "reference/values/interpreter.h"

namespace hlofuzz {

// The sets of arguments on which a program is sure to end, what it gives on
// them, and how much of that has been compared.
class ExpectedRuns {
 public:
  explicit ExpectedRuns(const Case& test_case) : case_(test_case) {}

  // `module` has the parameters of the case's own.
  absl::Status Interpret(const Module& module);

  size_t size() const { return expected_.size(); }
  const std::vector<std::vector<Array>>& arguments() const {
    return arguments_;
  }
  const values::Interpretation& expected(size_t set) const {
    return expected_[set];
  }

  // Takes in the counts of a comparison, and gives its verdict.
  Verdict TakeIn(Outcome compared);
  // Says which arguments it took.
  void NoteFailure(size_t set, Failure& failure) const;
  // Adds the counts, and says so if no value was compared.
  Outcome Finish(Outcome outcome);

 private:
  const Case& case_;
  // Among all the sets of the case.
  std::vector<int> numbers_;
  std::vector<std::vector<Array>> arguments_;
  std::vector<values::Interpretation> expected_;
  // Why some values weren't compared.
  std::string unjudged_;
  Counters counters_;
};

// A NaN where there should be none is a symptom of its own.
void NoteIfNan(Number wrong, Failure& failure);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_COMPILE_EXPECTED_H_
