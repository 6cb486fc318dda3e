#include "base/text.h"
#include "cli/command.h"
#include "runner/campaign.h"

namespace hlofuzz {
namespace {

constexpr int kCasesPerProgram = 16;

// A graph's faults can hide at one size or shape, and its cases are quick.
int WeightOf(const Command& command, const Target& target) {
  constexpr int kGraph = 2;
  constexpr int kPatched = 12;
  const absl::string_view component = target.property->component();
  if (command.overlay &&
      std::ranges::count(command.overlay->edited(), component,
                         Overlay::ComponentOf) > 0) {
    return kPatched;
  }
  return IsOneOf(component, {"reachability", "schedule", "domain"}) ? kGraph
                                                                    : 1;
}

// The simplifier has more rewrites than all the other passes together.
int WeightOfPass(const Property& property) {
  const absl::string_view name = property.name;
  return name == "pass-algsimp" ? 12 : name == kPipelineProperty ? 3 : 1;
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
  Plan plan = command.NewPlan();
  if (plan.targets.empty()) return Invalid(kNoTargets);
  // Whoever asks for a short run doesn't expect a minute of reducing.
  if (flags.time) {
    command.settings.reduction_time = std::clamp(
        *flags.time, absl::Seconds(10), command.settings.reduction_time);
  }
  command.AnnounceSubjects();
  if (flags.is_exhaustive || flags.exhaustive_size)
    return RunExhaustively(command, plan);
  // A program takes as long as many other cases.
  const bool has_passes = std::ranges::any_of(
      plan.targets, [](auto& t) { return t.property->tests_passes(); });
  const bool favours_passes = command.NamesPasses() || command.overlay;
  plan.Weigh([&](const Target& target) {
    if (!target.property->tests_passes())
      return WeightOf(command, target) * (has_passes ? kCasesPerProgram : 1);
    return WeightOf(command, target) *
           (favours_passes ? WeightOfPass(*target.property) : 1);
  });
  return RunPlan(command, plan, /*has_end=*/flags.cases.has_value());
}

}  // namespace hlofuzz
