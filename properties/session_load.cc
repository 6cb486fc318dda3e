// A tracker whose handles collide with a snapshot's loads it whole or not at
// all, and can then build it and copy it.

#include "generators/tracker_scripts.h"
#include "properties/checks/documents.h"
#include "properties/checks/tracking.h"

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
  // Bytes that protobuf refuses never reach a tracker.
  if (!ParseBinary(test_case.document->bytes, *command.mutable_load())) {
    return kPassed;
  }
  HLOFUZZ_RETURN_IF_FAILED(tracking.Run(command));
  const int64_t entry = tracking.loaded_entry();
  if (entry == 0) return kPassed;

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
  return tracking.CheckState("the load");
}

}  // namespace

extern const Property kSessionLoad = {
    .name = "session-load",
    .summary = "any snapshot is loaded with its handles remapped, or refused",
    .check = CheckSessionLoad,
    .applies_to = HasTracker,
    .generate = [](Dice& dice) { return CaseOf(GenerateSnapshot(dice)); },
    .schema = SchemaOf<session::SessionModule>,
    .mutate = MutateSessionModule};

}  // namespace hlofuzz
