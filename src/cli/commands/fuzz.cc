#include "absl/strings/str_format.h"
#include "base/folders.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/fuzz_targets.h"
#include "runner/fuzzing/campaign.h"

namespace hlofuzz {

namespace {

// A shard takes whole properties, since their subjects share inputs. Where
// there are more shards than properties, the further ones repeat a property
// with another seed.
void KeepShare(Shard shard, FuzzPlan& plan) {
  std::vector<const Property*> properties;
  for (const Target& target : plan.targets) {
    if (std::ranges::count(properties, target.property) == 0)
      properties.push_back(target.property);
  }
  const int parts = std::min<int>(shard.count, properties.size());
  std::erase_if(plan.targets, [&](const Target& target) {
    return (std::ranges::find(properties, target.property) -
            properties.begin()) %
               parts !=
           (shard.number - 1) % parts;
  });
  if (shard.number > parts) plan.seed = StableHash(shard.text(), plan.seed);
}

}  // namespace

absl::Status Fuzz(Command& command) {
  constexpr absl::Duration kDefaultTime = absl::Minutes(2);
  const Flags& flags = command.flags;
  const std::string& out = command.settings.out_folder;
  FuzzPlan plan = {.seeds = command.Seeds(),
                   .seed = command.results.seed,
                   .executions = flags.cases,
                   .mutates_bytes_only = flags.mutates_bytes_only};
  if (flags.paths.empty()) command.DropCostlyUnlessNamed();
  HLOFUZZ_ASSIGN_OR_RETURN(plan.targets,
                           SetUpFuzzTargets(command, flags.paths));
  KeepShare(command.results.shard, plan);
  if (flags.time || !flags.cases) plan.time = flags.time.value_or(kDefaultTime);
  HLOFUZZ_RETURN_IF_ERROR(plan.seeds.CheckVersion());
  // Two campaigns would share their counters and logs.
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
