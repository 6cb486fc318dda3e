#ifndef HLOFUZZ_TRIAGE_TRIGGERS_H_
#define HLOFUZZ_TRIAGE_TRIGGERS_H_

#include <optional>
#include <string>
#include <vector>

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
};

absl::Span<const Trigger> AllTriggers();

}  // namespace hlofuzz

#endif  // HLOFUZZ_TRIAGE_TRIGGERS_H_
