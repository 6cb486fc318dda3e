// After any sequence of commands, a tracker agrees with a plain table of logs.

#include "generators/remapping/tracker_scripts.h"
#include "properties/documents.h"
#include "properties/remapping/tracking.h"

namespace hlofuzz {
namespace {

Outcome CheckTrackerCommands(const Subject& subject, const Case& test_case) {
  HLOFUZZ_ASSIGN_OR_RETURN(const auto script,
                           MessageOf<session::Script>(test_case));
  Tracking tracking(subject);
  for (const session::Command& command : script.commands()) {
    // A wrong log would show as a wrong answer to any later question.
    if (!command.has_append() && !command.has_new_computation()) {
      HLOFUZZ_RETURN_IF_FAILED(tracking.CheckState("the commands so far"));
    }
    HLOFUZZ_RETURN_IF_FAILED(tracking.Run(command));
  }
  return tracking.Finish("the last command");
}

}  // namespace

extern const Property kTrackerCommands = {
    .name = "tracker-commands",
    .summary = "the computation tracker follows its model through any commands",
    .check = CheckTrackerCommands,
    .applies_to = Offers<Trackers>,
    .generate =
        [](Sampler& sampler) { return CaseOf(GenerateScript(sampler)); },
    .schema = SchemaOf<session::Script>};

}  // namespace hlofuzz
