// A tracker whose handles collide with a snapshot's loads it whole or not at
// all, and can then build it and copy it.

#include "generators/remapping/tracker_scripts.h"
#include "properties/documents.h"
#include "properties/remapping/tracking.h"

namespace hlofuzz {
namespace {

constexpr int kEarlierComputations = 2;

Outcome CheckSessionLoad(const Subject& subject, const Case& test_case) {
  session::Command command;
  Tracking tracking(subject);
  for (int handle = 1; handle <= kEarlierComputations; ++handle) {
    command.set_new_computation("earlier");
    HLOFUZZ_RETURN_IF_FAILED(tracking.Run(command));
    command.mutable_append()->set_handle(handle);
    command.mutable_append()->mutable_operation()->set_opcode("parameter");
    HLOFUZZ_RETURN_IF_FAILED(tracking.Run(command));
  }

  if (!ParseBinary(test_case.document->bytes, *command.mutable_load())) {
    return Skip("bytes that protobuf refuses never reach a tracker");
  }
  HLOFUZZ_RETURN_IF_FAILED(tracking.Run(command));
  const int64_t entry = tracking.loaded_entry();
  if (entry == 0) return tracking.Finish("the load");

  session::Command::Build& build = *command.mutable_build();
  build.mutable_pin()->set_handle(entry);
  build.mutable_pin()->set_version(tracking.logs().at(entry).log_size());
  for (const bool omit : {false, true}) {
    build.set_omit_unused_parameters(omit);
    HLOFUZZ_RETURN_IF_FAILED(tracking.Run(command));
  }
  command.mutable_copy()->set_handle(entry);
  command.mutable_copy()->set_reverse(true);
  HLOFUZZ_RETURN_IF_FAILED(tracking.Run(command));
  return tracking.Finish("the load");
}

}  // namespace

extern const Property kSessionLoad = {
    .name = "session-load",
    .summary = "any snapshot is loaded with its handles remapped, or refused",
    .check = CheckSessionLoad,
    .applies_to = Offers<Trackers>,
    .generate =
        [](Sampler& sampler) { return CaseOf(GenerateSnapshot(sampler)); },
    .schema = SchemaOf<session::SessionModule>,
    .mutate = MutateSessionModule};

}  // namespace hlofuzz
