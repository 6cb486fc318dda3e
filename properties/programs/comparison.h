// How values are held against those that the reference gives.

#ifndef HLOFUZZ_PROPERTIES_PROGRAMS_COMPARISON_H_
#define HLOFUZZ_PROPERTIES_PROGRAMS_COMPARISON_H_

#include "properties/programs/elements.h"
#include "reference/values/interpreter.h"

namespace hlofuzz {

// A case may interpret for about a second, however many runs it makes, so that
// it isn't taken for a hang. Reducing makes many loops endless, so those give
// up far sooner.
inline constexpr double kStepsOfCase = 2e7;
inline constexpr values::Budget kBudgetOfRun = {.steps = kStepsOfCase / 2,
                                                .elements = int64_t{1} << 22,
                                                .iterations = 10'000};

// Adds what it takes to `steps`. A run that gives up has taken all its budget.
absl::StatusOr<values::Interpretation> InterpretCounting(
    const Module& module, absl::Span<const Array> arguments, double& steps,
    const values::Budget& budget = kBudgetOfRun);

// The reason why an element of this run is unspecified.
std::string ReasonOf(values::Cause cause, const values::Interpretation& run);
// Counts the results' elements by that.
void CountElements(const values::Interpretation& run, Counters& counters);
// Counts all that the module gives as not judged.
void CountUnjudged(const Module& module, const std::string& reason,
                   Counters& counters);

// Two runs agree where both give an element and their bounds overlap. It is
// also wrong for `actual` to be undefined in a way that `expected` nowhere is.
//
// The outcome counts the elements. It is a Skip if none could be compared.
Outcome CompareRuns(const values::Interpretation& expected,
                    const values::Interpretation& actual, const Rule& on_values,
                    const Rule& on_effects);

// What a subject has computed, as exact elements.
values::Interpretation AsInterpretation(absl::Span<const Array> results);

// The same for what a subject has computed.
Outcome CompareResults(const values::Interpretation& expected,
                       absl::Span<const Array> actual, const Rule& rule);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_PROGRAMS_COMPARISON_H_
