#include "cli/user_modules.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_join.h"
#include "base/text.h"
#include "hlo/input.h"
#include "properties/checks/paths.h"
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

absl::StatusOr<std::vector<Module>> ReadWithinMemory(absl::string_view content,
                                                     const std::string& path) {
  try {
    return ReadModules(content, path);
  } catch (const std::bad_alloc&) {
    return Invalid(path, ": too large for the memory that is allowed here");
  }
}

// The properties that write a module and read it back hold several copies: 6 KB
// an instruction in each job.
constexpr size_t kMostCopiedInstructions = 1'000'000;

bool IsTooLargeToCopy(const Command& command, const Module& module) {
  return command.flags.property_globs.empty() &&
         module.instructions.size() > kMostCopiedInstructions;
}

void NoteWhatIsLeftOut(const Command& command, const Module& module,
                       std::set<std::string>& notes) {
  if (std::ranges::any_of(module.instructions, [](const Instruction& i) {
        return !i.unknown_fields.empty();
      })) {
    notes.insert("left out proto fields that have no text form");
  }
  if (IsTooLargeToCopy(command, module)) {
    notes.insert(
        absl::StrCat("left out the text, proto and builder properties, which "
                     "--property must name for over ",
                     Counted(kMostCopiedInstructions, "instruction")));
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

}  // namespace

absl::StatusOr<std::vector<Module>> AdmitModules(const Command& command,
                                                 absl::string_view content,
                                                 InputResult& input) {
  HLOFUZZ_ASSIGN_OR_RETURN(std::vector<Module> modules,
                           ReadWithinMemory(content, input.path));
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

Plan PlanOnModule(const Command& command, const Module& module,
                  const std::string& path) {
  Plan plan = command.NewPlan();
  std::erase_if(plan.targets, [&](const Target& target) {
    return !target.property->takes_modules() ||
           (IsTooLargeToCopy(command, module) &&
            IsOneOf(target.property->component(),
                    {"text", "proto", "builder"}));
  });
  plan.module = &module;
  plan.source = path;
  // Different modules get different edits, wherever their files are.
  plan.seed = StableHash(module.name, plan.seed + module.instructions.size());
  if (command.flags.cases) {
    plan.most_cases = *command.flags.cases;
  } else if (!command.flags.time) {
    plan.most_cases = DefaultRounds(module) * plan.targets.size();
  }
  return plan;
}

}  // namespace hlofuzz
