#include "properties/compile/expected.h"

#include "base/limits.h"
#include "properties/compile/check.h"
#include "properties/compile/options.h"
#include "properties/programs/comparison.h"

namespace hlofuzz {

absl::Status ExpectedRuns::Interpret(const Module& module) {
  // A few sets are enough for a program that is so much work.
  constexpr double kStepsOfAllSets = 1e6;
  HLOFUZZ_ASSIGN_OR_RETURN(const ArgumentSets sets, CompiledArgumentsOf(case_));
  const Untimed untimed;
  if (sets.size() == 0) unjudged_ = kNoArguments;
  double steps = 0;
  for (int set = 0; set < sets.size() && steps < kStepsOfAllSets; ++set) {
    std::vector<Array> arguments = sets[set];
    for (const Array& argument : arguments)
      steps += static_cast<double>(argument.elements.size());
    auto run = InterpretCounting(module, arguments, steps);
    if (absl::IsInvalidArgument(run.status()))
      return Skip("the module is invalid: ", run.status().message());
    if (!run.ok() || !run->has_known_course) {
      unjudged_ = run.ok() ? "the choice of a loop or branch is unspecified"
                           : std::string(run.status().message());
      CountUnjudged(module, unjudged_, counters_);
      continue;
    }
    numbers_.push_back(set);
    arguments_.push_back(std::move(arguments));
    expected_.push_back(*std::move(run));
  }
  return absl::OkStatus();
}

Verdict ExpectedRuns::TakeIn(Outcome compared) {
  for (const auto& [key, count] : compared.counters) counters_[key] += count;
  if (!compared.ok()) unjudged_ = compared.SkipReason();
  return compared.value_or(kPassed);
}

void ExpectedRuns::NoteFailure(size_t set, Failure& failure) const {
  // A reproducer spells out no more than these.
  constexpr size_t kMostHeldElements = 64;
  failure.element[0] = numbers_[set];
  size_t elements = 0;
  for (const Array& argument : arguments_[set])
    elements += argument.elements.size();
  if (elements > kMostHeldElements) return;
  Case narrowed = case_;
  SetArguments(narrowed, arguments_[set]);
  failure.narrowed = std::make_shared<const Case>(std::move(narrowed));
}

Outcome ExpectedRuns::Finish(Outcome outcome) {
  if (outcome.ok() && outcome.failure() == nullptr &&
      ElementCounts(counters_).judged == 0 && !unjudged_.empty())
    outcome.unjudged = {
        {kWrongCompiledValue.id, "values weren't compared: " + unjudged_}};
  outcome.counters = std::move(counters_);
  return outcome;
}

void NoteIfNan(Number wrong, Failure& failure) {
  if (std::isnan(wrong.real()) || std::isnan(wrong.imag()))
    failure.site = "nan";
}

}  // namespace hlofuzz
