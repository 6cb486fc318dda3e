// Any bytes give a module or an error, and a broken graph or schedule gives an
// error. Generated cases damage only those; a fuzzer may change any field.

#include "generators/loading/modules.h"
#include "hlo/wire/format.h"
#include "properties/loading/checks.h"
#include "properties/loading/export.h"
#include "properties/loading/script.h"
#include "properties/schedule/session.h"
#include "reference/loading.h"

namespace hlofuzz {
namespace {

Outcome CheckProtoLoad(const Subject& subject, const Case& test_case) {
  const std::string& bytes = test_case.document->bytes;
  const Loader::Result loaded = subject.Need<Loader>().FromProto(bytes);
  HLOFUZZ_RETURN_IF_ERROR(RequireAnswer(loaded.status()));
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
    .applies_to = Offers<Loader>,
    .generate =
        [](Sampler& sampler) {
          return Case{.document = GenerateDamagedProto(sampler)};
        },
    .schema = ModuleProtoSchema,
    .mutate = MutateModuleProto,
    .write_test = WriteProtoLoadTest,
    .input_of = [](const Module& module) { return WriteProto(module); },
    .write_script = WriteReadingScript};

}  // namespace hlofuzz
