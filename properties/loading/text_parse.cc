// Any text gives a module or an error. Generated cases are valid text that is
// cut short; a fuzzer may change anything.

#include "generators/loading/modules.h"
#include "hlo/text/format.h"
#include "properties/loading/checks.h"
#include "properties/loading/export.h"
#include "properties/loading/script.h"

namespace hlofuzz {
namespace {

Case GenerateTextParse(Sampler& sampler) {
  std::string text = WriteText(GenerateAnnotatedModule(sampler));
  text.resize(text.size() - sampler.Draw(text.size()));
  return {.document = Document{text}};
}

Outcome CheckTextParse(const Subject& subject, const Case& test_case) {
  const Loader::Result parsed =
      subject.Need<Loader>().FromText(test_case.document->bytes);
  HLOFUZZ_RETURN_IF_ERROR(RequireAnswer(parsed.status()));
  return parsed.ok() ? CheckIsGraph((*parsed)->Graph()) : kPassed;
}

}  // namespace

extern const Property kTextParse = {
    .name = "text-parse",
    .summary = "any text parses or is refused",
    .check = CheckTextParse,
    .applies_to = Offers<Loader>,
    .generate = GenerateTextParse,
    .mutate = MutateText,
    .write_test = WriteTextReadingTest,
    .input_of = [](const Module& module) -> absl::StatusOr<std::string> {
      return WriteText(module);
    },
    .write_script = WriteReadingScript};

}  // namespace hlofuzz
