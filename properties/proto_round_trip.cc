// A module comes back from its own proto with the same graph, schedule and
// attributes, however its ids are renumbered.

#include "generators/loading.h"
#include "hlo/text_format.h"
#include "properties/checks/loading.h"
#include "properties/checks/session.h"

namespace hlofuzz {
namespace {

Case GenerateProtoRoundTrip(Dice& dice) {
  Case test_case = {GenerateAnnotatedModule(dice)};
  AddNumbering(test_case, dice);
  return test_case;
}

Outcome CheckProtoRoundTrip(const Subject& subject, const Case& test_case) {
  HLOFUZZ_RETURN_IF_ERROR(AllowOnly(test_case, {Verb::kRenumber}));
  const Loader& loader = *subject.loader();
  const Loader::Result first =
      loader.FromText(WriteText(WithoutElidedConstants(test_case.module)));
  if (!first.ok()) return Failure(kRefusesValid, "it parses", first.status());
  const absl::StatusOr<std::string> saved = (*first)->Save();
  if (!saved.ok()) return Failure(kRefusesValid, "it is saved", saved.status());
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string proto,
                           ApplyNumbering(test_case, *saved));
  const Loader::Result second = loader.FromProto(proto);
  if (!second.ok()) {
    return Failure(kRefusesValid, "its own proto loads", second.status());
  }
  return CheckSameModule(**first, **second, "a trip through its proto");
}

}  // namespace

extern const Property kProtoRoundTrip = {
    .name = "proto-round-trip",
    .summary = "a module survives its proto, under any numbering of its ids",
    .add_steps = AddNumbering,
    .check = CheckProtoRoundTrip,
    .applies_to = HasLoader,
    .generate = GenerateProtoRoundTrip};

}  // namespace hlofuzz
