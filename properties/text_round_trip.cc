// A valid module's text parses to the graph that it describes, and what the
// subject then prints parses to the same module.

#include "generators/loading.h"
#include "hlo/text_format.h"
#include "properties/checks/loading.h"
#include "properties/checks/session.h"

namespace hlofuzz {
namespace {

Outcome CheckTextRoundTrip(const Subject& subject, const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(AllowOnly(test_case, {}));
  const Loader& loader = *subject.loader();
  const Module module = WithoutElidedConstants(test_case.module);
  const Loader::Result first = loader.FromText(WriteText(module));
  if (!first.ok()) return Failure(kRefusesValid, "it parses", first.status());
  HLOFUZZ_RETURN_IF_FAILED(
      CheckSameGraph(module, (*first)->Graph(), "parsing"));
  const Loader::Result second = loader.FromText((*first)->Print());
  if (!second.ok()) {
    return Failure(kRefusesValid, "its own text parses", second.status());
  }
  return CheckSameModule(**first, **second, "printing and parsing");
}

}  // namespace

extern const Property kTextRoundTrip = {
    .name = "text-round-trip",
    .summary = "a module survives being parsed, printed and parsed again",
    .add_steps = [](Case&, Dice&) {},
    .check = CheckTextRoundTrip,
    .applies_to = HasLoader,
    .generate = [](Dice& dice) { return Case{GenerateAnnotatedModule(dice)}; }};

}  // namespace hlofuzz
