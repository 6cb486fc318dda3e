#include "base/text.h"
#include "cli/command.h"
#include "cli/external_subjects.h"
#include "runner/campaign/campaign.h"
#include "subject/origin.h"

namespace hlofuzz {
namespace {

// `most_cost` is that of the costliest component in the run.
int WeightOf(const Command& command, const Property& property, int most_cost) {
  constexpr int kPatched = 12;
  const Component& component = property.owner();
  const bool is_patched =
      command.overlay && command.overlay->Patches(component);
  const bool is_aimed_at = command.overlay || command.Names(component);
  return (is_patched ? kPatched : component.weight) *
         (most_cost / component.cost) * (is_aimed_at ? property.weight : 1);
}

absl::Status RunPlan(Command& command, Plan& plan, bool has_end) {
  const Flags& flags = command.flags;
  if (flags.cases) plan.most_cases = std::min(plan.most_cases, *flags.cases);
  if (flags.time || !has_end) {
    plan.deadline = command.results.start + flags.time.value_or(kTimeOfRun);
  }
  absl::Status status =
      RunCampaign(command.settings, plan, command.results, command.terminal);
  command.terminal.PrintExercised(command.results);
  return status;
}

absl::Status RunExhaustively(Command& command, Plan& plan) {
  const int size =
      command.flags.exhaustive_size.value_or(Enumeration::kLargestGraph);
  const Enumeration enumeration(plan.targets, size);
  if (enumeration.size() == 0) return Invalid(kNoTargets);
  plan.enumeration = &enumeration;
  plan.most_cases = enumeration.size();
  command.terminal.Print(
      absl::StrCat("There are ", Counted(enumeration.size(), "case"),
                   " of up to ", Counted(size, "instruction"), ".\n"));
  absl::Status status = RunPlan(command, plan, /*has_end=*/true);
  Results& results = command.results;
  const int64_t share = plan.shard.ShareOf(enumeration.size());
  if (results.cases < share) {
    results.warnings.push_back(absl::StrCat(
        "the run was not exhaustive: it stopped after ",
        WithCommas(results.cases), " of ", Counted(share, "case")));
  }
  return status;
}

}  // namespace

absl::Status Run(Command& command) {
  const Flags& flags = command.flags;
  const bool is_exhaustive = flags.is_exhaustive || flags.exhaustive_size;
  if (is_exhaustive && flags.subjects.empty())
    DeselectExternalSubjects(command);
  HLOFUZZ_RETURN_IF_ERROR(SetUpSubjects(command));
  Plan plan = command.NewPlan();
  if (plan.targets.empty()) return Invalid(kNoTargets);
  // Whoever asks for a short run doesn't expect a minute of reducing.
  if (flags.time) {
    command.settings.reduction_time = std::clamp(
        *flags.time, absl::Seconds(10), command.settings.reduction_time);
  }
  command.AnnounceSubjects();
  if (is_exhaustive) return RunExhaustively(command, plan);
  int most_cost = 1;
  for (const Target& target : plan.targets)
    most_cost = std::max(most_cost, target.property->owner().cost);
  plan.Weigh([&](const Target& target) {
    const int weight = WeightOf(command, *target.property, most_cost);
    // Even a cheap case is a trip to another process, and a crash a restart.
    constexpr int kCostOfExternal = 16;
    return Offers<External>(*target.subject)
               ? std::max(weight / kCostOfExternal, 1)
               : weight;
  });
  return RunPlan(command, plan, /*has_end=*/flags.cases.has_value());
}

}  // namespace hlofuzz
