// Any text gives a module or an error. Generated cases are valid text that is
// cut short; a fuzzer may change anything.

#include "generators/loading.h"
#include "hlo/text_format.h"
#include "properties/checks/loading.h"

namespace hlofuzz {
namespace {

Case GenerateTextParse(Dice& dice) {
  std::string text = WriteText(GenerateAnnotatedModule(dice));
  text.resize(text.size() - dice.Draw(text.size()));
  return {.document = Document{text}};
}

Outcome CheckTextParse(const Subject& subject, const Case& test_case) {
  const Loader::Result parsed =
      subject.loader()->FromText(test_case.document->bytes);
  return parsed.ok() ? CheckIsGraph((*parsed)->Graph()) : kPassed;
}

}  // namespace

extern const Property kTextParse = {.name = "text-parse",
                                    .summary = "any text parses or is refused",
                                    .check = CheckTextParse,
                                    .applies_to = HasLoader,
                                    .generate = GenerateTextParse,
                                    .mutate = MutateText};

}  // namespace hlofuzz
