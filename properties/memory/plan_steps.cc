#include "properties/memory/plan_steps.h"

#include "absl/container/flat_hash_set.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "generators/memory/steps.h"
#include "properties/session.h"

namespace hlofuzz {

namespace {

constexpr char kLiveOut[] = "live-out";
// The index of the whole shape.
constexpr char kTopIndex[] = "top";

}  // namespace

Case CaseOfPlan(const PlannedModule& planned,
                const std::set<int64_t>& allocations) {
  Case test_case = {planned.module};
  for (const auto& [number, allocation] : planned.plan.allocations) {
    if (allocations.contains(number))
      test_case.steps.push_back(
          {verb::kAllocation,
           {absl::StrCat(number), absl::StrCat(allocation.size),
            allocation.is_live_out ? kLiveOut : "temporary"}});
  }
  absl::flat_hash_set<absl::string_view> names;
  for (const Instruction& instruction : planned.module.instructions)
    names.insert(instruction.name);
  for (const auto& [name, index, slice] : planned.plan.placements) {
    if (allocations.contains(slice.allocation) && names.contains(name))
      test_case.steps.push_back(
          {verb::kPlace,
           {name, index.empty() ? kTopIndex : absl::StrJoin(index, "."),
            absl::StrCat(slice.allocation), absl::StrCat(slice.offset),
            absl::StrCat(slice.size)}});
  }
  return test_case;
}

absl::StatusOr<int64_t> BytesInStep(const Step& step, size_t argument) {
  int64_t number = 0;
  if (absl::SimpleAtoi(step.arguments[argument], &number) && number >= 0 &&
      number < kMostPlannedBytes)
    return number;
  return InStep(step, Invalid("'", step.arguments[argument],
                              "' is no number from 0 to 2^60"));
}

absl::StatusOr<MemoryPlan> PlanOfCase(const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(
      AllowOnly(test_case, {verb::kAllocation, verb::kPlace}));
  MemoryPlan plan;
  for (const Step& step : test_case.steps) {
    if (step.verb == verb::kAllocation) {
      HLOFUZZ_ASSIGN_OR_RETURN(const int64_t number, BytesInStep(step, 0));
      HLOFUZZ_ASSIGN_OR_RETURN(plan.allocations[number].size,
                               BytesInStep(step, 1));
      plan.allocations[number].is_live_out = step.arguments[2] == kLiveOut;
      continue;
    }
    ValuePlacement& placement =
        plan.placements.emplace_back(ValuePlacement{step.arguments[0]});
    for (absl::string_view word : absl::StrSplit(step.arguments[1], '.')) {
      if (word != kTopIndex &&
          !absl::SimpleAtoi(word, &placement.index.emplace_back()))
        return InStep(step, Invalid("an index is 'top', or such as 1.0"));
    }
    HLOFUZZ_ASSIGN_OR_RETURN(placement.slice.allocation, BytesInStep(step, 2));
    HLOFUZZ_ASSIGN_OR_RETURN(placement.slice.offset, BytesInStep(step, 3));
    HLOFUZZ_ASSIGN_OR_RETURN(placement.slice.size, BytesInStep(step, 4));
  }
  return plan;
}

}  // namespace hlofuzz
