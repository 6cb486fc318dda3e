#include "absl/strings/str_format.h"
#include "base/folders.h"
#include "base/text.h"
#include "cli/command.h"
#include "runner/fuzz_campaign.h"

namespace hlofuzz {

absl::Status Fuzz(Command& command) {
  constexpr absl::Duration kDefaultTime = absl::Minutes(2);
  const Flags& flags = command.flags;
  const std::string& out = command.settings.out_folder;
  FuzzPlan plan = {.seeds = command.Seeds(),
                   .seed = command.results.seed,
                   .executions = flags.cases,
                   .mutates_bytes_only = flags.mutates_bytes_only};
  if (flags.paths.empty()) command.DropPassesUnlessNamed();
  HLOFUZZ_ASSIGN_OR_RETURN(plan.targets,
                           command.SelectFuzzTargets(flags.paths));
  if (flags.time || !flags.cases) plan.time = flags.time.value_or(kDefaultTime);
  HLOFUZZ_RETURN_IF_ERROR(plan.seeds.CheckVersion());
  // Two campaigns would share their tallies and logs.
  HLOFUZZ_ASSIGN_OR_RETURN(const FolderLock lock, FolderLock::Take(out));

  Fuzzers fuzzers = command.NewFuzzers();
  for (const Target& target : plan.targets)
    HLOFUZZ_RETURN_IF_ERROR(fuzzers.PrepareFor(target));
  command.results.start = absl::Now();
  command.AnnounceSubjects();
  command.terminal.Print(absl::StrFormat(
      "Fuzzing %s. The campaign in %s goes on from where it stops.\n",
      Counted(plan.targets.size(), "target"), OneLine(out, 1000)));
  absl::Status status = RunFuzzCampaign(command.settings, plan, fuzzers,
                                        command.results, command.terminal);
  command.terminal.PrintFuzzed(command.results);
  return status;
}

}  // namespace hlofuzz
