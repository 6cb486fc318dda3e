#include "properties/remapping/triggers.h"

#include "base/text.h"
#include "generators/loading/steps.h"
#include "generators/remapping/steps.h"

namespace hlofuzz {

std::optional<Case> WithNumberedNames(const Case& original) {
  if (original.Has(verb::kNumberNames) || original.Has(verb::kUseBuilder)) {
    return std::nullopt;
  }
  Case numbered = original;
  numbered.steps.insert(numbered.steps.begin(), {verb::kNumberNames});
  return numbered;
}

// XLA gives a computation the id of its root, and only its builder doesn't.
std::optional<Case> WithIdsOfTheirOwn(const Case& original) {
  const absl::string_view numbering = original.Setting(
      verb::kRenumber, original.Has(verb::kUseBuilder) ? "counted" : "by-root");
  if (IsOneOf(numbering, {"counted", "scattered"})) return std::nullopt;
  Case renumbered = original;
  renumbered.steps.push_back({verb::kRenumber, {"counted"}});
  return renumbered;
}

}  // namespace hlofuzz
