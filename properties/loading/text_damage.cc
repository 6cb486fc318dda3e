// Text with a dangling, repeated or cyclic name, or with no root, is refused.

#include "generators/loading/text_damage.h"

#include "properties/loading/checks.h"
#include "properties/loading/export.h"
#include "properties/loading/script.h"

namespace hlofuzz {
namespace {

Outcome CheckTextDamage(const Subject& subject, const Case& test_case) {
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string text, WriteDamagedText(test_case));
  const absl::Status parsed = subject.Need<Loader>().FromText(text).status();
  HLOFUZZ_RETURN_IF_ERROR(RequireAnswer(parsed));
  if (!parsed.ok()) return kPassed;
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
    .applies_to = Offers<Loader>,
    .write_test = WriteTextReadingTest,
    .copies_module = true,
    .write_script = WriteReadingScript};

}  // namespace hlofuzz
