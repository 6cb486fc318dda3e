// A valid module's text parses to the graph that it describes, and what the
// subject then prints parses to the same module.

#include "generators/loading/modules.h"
#include "hlo/text/format.h"
#include "properties/loading/checks.h"
#include "properties/loading/export.h"
#include "properties/loading/script.h"
#include "properties/session.h"

namespace hlofuzz {
namespace {

Outcome CheckTextRoundTrip(const Subject& subject, const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(AllowOnly(test_case, {}));
  const Loader& loader = subject.Need<Loader>();
  ModuleContents contents;
  {
    const Module module = WithoutElidedConstants(test_case.module);
    const Loader::Result first = loader.FromText(WriteText(module));
    if (!first.ok()) return RefusalOfValid("it parses", first.status());
    contents.graph = (*first)->Graph();
    HLOFUZZ_RETURN_IF_FAILED(CheckSameGraph(module, contents.graph, "parsing"));
    contents.text = (*first)->Print();
  }
  const Loader::Result second = loader.FromText(contents.text);
  if (!second.ok()) {
    return RefusalOfValid("its own text parses", second.status());
  }
  return CheckSameModule(contents, **second, "printing and parsing");
}

}  // namespace

extern const Property kTextRoundTrip = {
    .name = "text-round-trip",
    .summary = "a module survives being parsed, printed and parsed again",
    .add_steps = [](Case&, Sampler&) {},
    .check = CheckTextRoundTrip,
    .applies_to = Offers<Loader>,
    .generate =
        [](Sampler& sampler) { return Case{GenerateAnnotatedModule(sampler)}; },
    .write_test = WriteTextRoundTripTest,
    .copies_module = true,
    .write_script = WriteTextRoundTripScript};

}  // namespace hlofuzz
