#ifndef HLOFUZZ_PROPERTIES_TRIGGERS_H_
#define HLOFUZZ_PROPERTIES_TRIGGERS_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "hlo/step.h"

namespace hlofuzz {

using Names = std::vector<std::string>;

// What a case must have to run into a known defect.
struct Trigger {
  const char* name;
  // The case without it and otherwise much the same, or nothing if the case
  // doesn't have it.
  std::optional<Case> (*remove)(const Case&) = nullptr;
  // The same, for a trigger that is told by name what to take out.
  std::optional<Case> (*remove_named)(const Case&, const Names&) = nullptr;
  absl::Status (*check_names)(const Names&) = nullptr;
  // For `accept`: the lists of names with which it may fit a reduced case, the
  // narrowest first. Null if only a person could tell.
  std::vector<Names> (*suggest)(const Case&) = nullptr;
};

// It stands in an entry that goes by its symptoms alone.
inline constexpr char kNoTrigger[] = "none";

// Those that belong to no component.
absl::Span<const Trigger> SharedTriggers();
// With those of every component.
absl::Span<const Trigger> AllTriggers();

// The trigger "instruction".
std::optional<Case> WithoutInstructions(const Case& original,
                                        const Names& pattern);

// Drops the control edges for which `matches(from, to)`.
std::optional<Case> WithoutControlEdges(
    const Case& original,
    absl::FunctionRef<bool(InstructionId, InstructionId)> matches);

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_TRIGGERS_H_
