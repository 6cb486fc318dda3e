// Text with a dangling, repeated or cyclic name, or with no root, is refused.

#include "generators/text_damage.h"

#include "properties/checks/loading.h"

namespace hlofuzz {
namespace {

Outcome CheckTextDamage(const Subject& subject, const Case& test_case) {
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string text, WriteDamagedText(test_case));
  if (!subject.loader()->FromText(text).ok()) return kPassed;
  Failure failure(kAcceptsBroken, "an error", "a module");
  failure.site = test_case.steps[0].arguments[1];
  return failure;
}

}  // namespace

extern const Property kTextDamage = {
    .name = "text-damage",
    .summary = "text with a broken graph is refused",
    .add_steps = AddTextDamage,
    .check = CheckTextDamage,
    .applies_to = HasLoader};

}  // namespace hlofuzz
