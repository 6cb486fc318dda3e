#include <algorithm>

#include "base/files.h"
#include "cli/command.h"
#include "cli/user_modules.h"
#include "runner/campaign.h"

namespace hlofuzz {
namespace {

absl::Status CheckFile(Command& command, const std::string& path,
                       absl::Duration time) {
  const absl::Time start = absl::Now();
  command.terminal.OnProgress(command.results, path);
  InputResult input = {.path = path};
  const absl::StatusOr<std::string> content = ReadFile(path);
  const absl::StatusOr<std::vector<Module>> modules =
      content.ok() ? AdmitModules(command, *content, input) : content.status();
  if (absl::IsInternal(modules.status()) ||
      absl::IsCancelled(modules.status())) {
    return modules.status();
  }
  if (!modules.ok()) {
    command.AddUnread(path, modules.status());
    command.results.inputs.back().instructions = input.instructions;
    return absl::OkStatus();
  }
  command.AddInput(std::move(input));
  for (size_t i = 0; i < modules->size() && !command.MustStop(); ++i) {
    Plan plan = PlanOnModule(command, (*modules)[i], path);
    plan.deadline = start + time * (i + 1.0) / modules->size();
    HLOFUZZ_RETURN_IF_ERROR(
        At(path, RunCampaign(command.settings, plan, command.results,
                             command.terminal)));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status Check(Command& command) {
  command.DropPassesUnlessNamed();
  std::erase_if(command.properties, [](const Property* property) {
    return !property->takes_modules();
  });
  if (command.NewPlan().targets.empty()) return Invalid(kNoTargets);
  std::vector<std::string> files;
  for (const std::string& path : command.flags.paths) {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto listed, ListFiles(path));
    files.insert(files.end(), listed.begin(), listed.end());
  }
  command.AnnounceSubjects();
  const absl::Time deadline =
      command.results.start +
      command.flags.time.value_or(absl::InfiniteDuration());
  for (size_t i = 0; i < files.size() && !command.MustStop(); ++i) {
    HLOFUZZ_RETURN_IF_ERROR(CheckFile(
        command, files[i], (deadline - absl::Now()) / (files.size() - i)));
  }
  command.terminal.PrintExercised(command.results);
  return absl::OkStatus();
}

}  // namespace hlofuzz
