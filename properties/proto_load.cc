// Any bytes give a module or an error, and a broken graph or schedule gives an
// error. Generated cases damage only those; a fuzzer may change any field.

#include "generators/loading.h"
#include "properties/checks/loading.h"
#include "properties/checks/session.h"
#include "reference/loading.h"

namespace hlofuzz {
namespace {

Outcome CheckProtoLoad(const Subject& subject, const Case& test_case) {
  const std::string& bytes = test_case.document->bytes;
  const Loader::Result loaded = subject.loader()->FromProto(bytes);
  if (!loaded.ok()) return kPassed;
  HLOFUZZ_RETURN_IF_FAILED(CheckIsGraph((*loaded)->Graph()));
  const std::optional<reference::ProtoGraph> given =
      reference::GraphOfProto(bytes);
  if (!given) return kPassed;
  if (const reference::Fault fault =
          given->repeated_id ? given->repeated_id
                             : reference::FindGraphFault(given->module)) {
    return Failure(kAcceptsBroken, "an error, since " + *fault, "a module");
  }
  return given->schedule ? CheckAcceptance(given->module, *given->schedule,
                                           "loading", absl::OkStatus())
                         : kPassed;
}

}  // namespace

extern const Property kProtoLoad = {
    .name = "proto-load",
    .summary = "any bytes load or are refused, and broken protos are refused",
    .check = CheckProtoLoad,
    .applies_to = HasLoader,
    .generate =
        [](Dice& dice) { return Case{.document = GenerateDamagedProto(dice)}; },
    .schema = ModuleProtoSchema,
    .mutate = MutateModuleProto};

}  // namespace hlofuzz
