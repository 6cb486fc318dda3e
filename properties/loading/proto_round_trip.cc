// A module comes back from its own proto with the same graph, schedule and
// attributes, however its ids are renumbered.

#include "generators/loading/modules.h"
#include "generators/loading/steps.h"
#include "hlo/text/format.h"
#include "properties/loading/checks.h"
#include "properties/loading/export.h"
#include "properties/loading/script.h"
#include "properties/session.h"

namespace hlofuzz {
namespace {

Case GenerateProtoRoundTrip(Sampler& sampler) {
  Case test_case = {GenerateAnnotatedModule(sampler)};
  AddNumbering(test_case, sampler);
  return test_case;
}

Outcome CheckProtoRoundTrip(const Subject& subject, const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(AllowOnly(test_case, {verb::kRenumber}));
  const Loader& loader = subject.Need<Loader>();
  Loader::Result first = loader.FromText(WriteLoadableText(test_case.module));
  if (!first.ok()) return RefusalOfValid("it parses", first.status());
  absl::StatusOr<std::string> saved = (*first)->Save();
  if (!saved.ok()) return RefusalOfValid("it is saved", saved.status());
  const ModuleContents contents = {(*first)->Graph(), (*first)->Print()};
  first->reset();
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string proto,
                           ApplyNumbering(test_case, *std::move(saved)));
  const Loader::Result second = loader.FromProto(proto);
  if (!second.ok()) {
    return RefusalOfValid("its own proto loads", second.status());
  }
  return CheckSameModule(contents, **second, "a trip through its proto");
}

}  // namespace

extern const Property kProtoRoundTrip = {
    .name = "proto-round-trip",
    .summary = "a module survives its proto, under any numbering of its ids",
    .add_steps = AddNumbering,
    .check = CheckProtoRoundTrip,
    .applies_to = Offers<Loader>,
    .generate = GenerateProtoRoundTrip,
    .write_test = WriteProtoRoundTripTest,
    .copies_module = true,
    .write_script = WriteProtoRoundTripScript};

}  // namespace hlofuzz
