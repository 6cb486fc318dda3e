#include "properties/passes/values.h"

#include "hlo/mesh/collectives.h"
#include "properties/programs/comparison.h"
#include "properties/programs/stages.h"

namespace hlofuzz {

const Module* Version::graph() {
  if (!std::exchange(is_read_, true)) graph_ = ReadPrinted(text_, "<printed>");
  return graph_.ok() ? &*graph_ : nullptr;
}

Outcome CompareValues(Version& before, Version& after,
                      absl::Span<const Array> arguments) {
  double steps = 0;
  return CompareValues(before, after, arguments, steps);
}

Outcome CompareValues(Version& before, Version& after,
                      absl::Span<const Array> arguments, double& steps,
                      bool is_of_back_end) {
  if (before.graph() == nullptr || after.graph() == nullptr)
    return Skip(kUnreadablePrint);
  if (IsPerDevice(*before.graph()) != IsPerDevice(*after.graph()))
    return Skip("the pass has removed every collective");
  const auto expected = InterpretCounting(*before.graph(), arguments, steps);
  if (!expected.ok()) return Skip(expected.status().message());
  // A pass may turn any work into a loop, but no loop has less than a step.
  values::Budget budget = kBudgetOfRun;
  budget.iterations = 1000 + static_cast<int64_t>(expected->steps);
  const auto actual =
      InterpretCounting(*after.graph(), arguments, steps, budget);
  if (values::LoopsTooLong(actual.status()) && expected->has_known_course)
    return Failure(kWrongValue, "a program that ends",
                   "one that goes on and on");
  if (absl::IsInvalidArgument(actual.status())) return actual.status();
  if (!actual.ok()) return Skip("after the pass, ", actual.status().message());
  for (const values::Cause cause :
       {values::Cause::kOrder, values::Cause::kInitialValue}) {
    if (is_of_back_end && actual->causes.Has(cause) &&
        !expected->causes.Has(cause))
      return Skip("after the pass, ", Describe(cause));
  }
  return CompareRuns(*expected, *actual, kWrongValue, kChangesEffects);
}

}  // namespace hlofuzz
