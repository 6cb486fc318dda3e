#include <algorithm>
#include <set>

#include "absl/strings/str_join.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/command.h"
#include "hlo/input.h"
#include "properties/checks/paths.h"
#include "runner/campaign.h"
#include "runner/sandbox.h"

namespace hlofuzz {
namespace {

// By default each module gets about the same work. The first round takes it as
// it is, and the others add control edges and domains.
int64_t DefaultRounds(const Module& module) {
  constexpr int64_t kInstructionsPerTarget = 20'000;
  return std::clamp<int64_t>(
      kInstructionsPerTarget / module.instructions.size(), 4, 400);
}

void NoteWhatIsLeftOut(const Command& command, const Module& module,
                       std::set<std::string>& notes) {
  if (std::ranges::any_of(module.instructions, [](const Instruction& i) {
        return !i.unknown_fields.empty();
      })) {
    notes.insert("left out proto fields that have no text form");
  }
  for (const Subject* subject : command.subjects) {
    for (const Computation& computation : module.computations) {
      if (FitsInMap(*subject, computation)) continue;
      notes.insert(
          absl::StrCat("built no reachability map on ", subject->name(),
                       " for ", computation.name, ", which has over ",
                       Counted(subject->max_map_size(), "instruction")));
    }
  }
}

// Reads a file's modules and fits them to the subject that judges validity.
absl::StatusOr<std::vector<Module>> Admit(const Command& command,
                                          InputResult& input) {
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string content, ReadFile(input.path));
  HLOFUZZ_ASSIGN_OR_RETURN(std::vector<Module> modules,
                           ReadModules(content, input.path));
  const Settings& settings = command.settings;
  std::set<std::string> notes;
  for (Module& module : modules) {
    input.instructions += module.InstructionCount();
    NoteWhatIsLeftOut(command, module, notes);
    HLOFUZZ_ASSIGN_OR_RETURN(const auto adaptations,
                             AdmitSafely(*settings.subjects[0], module,
                                         input.path, settings.limits));
    notes.insert(adaptations.begin(), adaptations.end());
  }
  if (!notes.empty()) input.note = "adapted: " + absl::StrJoin(notes, "; ");
  return modules;
}

absl::Status CheckFile(Command& command, const std::string& path,
                       absl::Duration time) {
  const absl::Time start = absl::Now();
  command.terminal.OnProgress(command.results, path);
  InputResult input = {.path = path};
  const absl::StatusOr<std::vector<Module>> modules = Admit(command, input);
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
    Plan plan = command.NewPlan();
    plan.module = &(*modules)[i];
    plan.source = path;
    // Different modules get different edits, wherever their files are.
    plan.seed = StableHash(plan.module->name,
                           plan.seed + plan.module->instructions.size());
    plan.deadline = start + time * (i + 1.0) / modules->size();
    if (command.flags.cases) {
      plan.most_cases = *command.flags.cases;
    } else if (!command.flags.time) {
      plan.most_cases = DefaultRounds(*plan.module) * plan.targets.size();
    }
    HLOFUZZ_RETURN_IF_ERROR(
        At(path, RunCampaign(command.settings, plan, command.results,
                             command.terminal)));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status Check(Command& command) {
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
