#include "cli/command.h"
#include "runner/campaign.h"

namespace hlofuzz {

absl::Status Run(Command& command) {
  constexpr absl::Duration kDefaultTime = absl::Seconds(30);
  const Flags& flags = command.flags;
  Plan plan = command.NewPlan();
  if (plan.targets.empty()) return Invalid(kNoTargets);
  if (flags.cases) plan.most_cases = *flags.cases;
  if (flags.time || !flags.cases) {
    plan.deadline = command.results.start + flags.time.value_or(kDefaultTime);
  }
  command.AnnounceSubjects();
  absl::Status status =
      RunCampaign(command.settings, plan, command.results, command.terminal);
  command.terminal.PrintExercised(command.results);
  return status;
}

}  // namespace hlofuzz
