#include "cli/dumped_plans.h"

#include <algorithm>

#include "base/status.h"
#include "base/text.h"
#include "hlo/memory/plan_reader.h"
#include "properties/memory/plan.h"
#include "runner/campaign/recorder.h"

namespace hlofuzz {

std::vector<std::string> WithModulesOfPlans(std::vector<std::string> files) {
  const std::set<std::string> named(files.begin(), files.end());
  for (std::string& file : files) {
    if (std::string module = ModuleOfPlanFile(file);
        !module.empty() && !named.contains(module))
      file = std::move(module);
  }
  return files;
}

absl::Status CheckDumpedPlan(Command& command, const Module& module,
                             const std::string& path,
                             absl::string_view content) {
  const std::vector<std::string>& globs = command.flags.property_globs;
  if (!globs.empty() &&
      std::ranges::none_of(globs, [](const std::string& glob) {
        return MatchesGlob(glob, kDumpProperty);
      }))
    return absl::OkStatus();
  absl::StatusOr<MemoryPlan> plan = ReadPlanOfDump(path, content);
  if (!plan.ok())
    return absl::IsNotFound(plan.status()) ? absl::OkStatus() : plan.status();
  const Target target = {&DumpSubject(), FindProperty(kDumpProperty)};
  const Outcome outcome =
      JudgePlan({module, *std::move(plan)}, /*orders=*/1, /*narrows=*/true);
  Results& results = command.results;
  results.AddCases(target, 1);
  results.AddCounters(outcome.counters);
  if (outcome.kind() == Outcome::Kind::kSkipped)
    results.AddSkipped({kDumpProperty, target.subject->name(),
                        outcome.SkipReason(), outcome.ok()},
                       1);
  const Failure* failure = outcome.failure();
  if (failure == nullptr) return absl::OkStatus();

  Case test_case = failure->narrowed ? *failure->narrowed : Case{module};
  const Diagnosis diagnosis =
      Diagnose(command.settings.known, target, test_case, *failure,
               [&](const Case& changed) {
                 return target.property->check(*target.subject, changed);
               });
  Recorder recorder(command.settings, results, command.terminal, path);
  if (Finding* seen = recorder.FindingNamed(diagnosis.id)) {
    recorder.Count(*seen, 1);
  } else {
    recorder.Record(
        recorder.Describe({target, std::move(test_case), diagnosis}), 1);
  }
  return absl::OkStatus();
}

}  // namespace hlofuzz
