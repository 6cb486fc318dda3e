#include "cli/user_input.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/user_programs.h"
#include "hlo/arguments.h"
#include "hlo/input.h"
#include "runner/process/sandbox.h"
#include "subject/origin.h"

namespace hlofuzz {
namespace {

// By default each module gets about the same work, and less in a large folder.
// The first round takes it as it is, and the others add control edges and
// domains.
int64_t DefaultRounds(const Command& command, const Module& module) {
  constexpr int64_t kInstructionsPerTarget = 20'000;
  constexpr int64_t kFilesWithFullWork = 4;
  const int64_t weight = WeightOf(module);
  const int64_t share =
      std::min<int64_t>(kInstructionsPerTarget / weight, 400) *
      kFilesWithFullWork /
      std::max(std::ssize(command.settings.inputs), kFilesWithFullWork);
  // Edits find nothing new in a literal.
  return std::max<int64_t>(
      share, weight > 20 * std::ssize(module.instructions) ? 1 : 4);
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

// Otherwise a line that looks like an argument is only a comment.
bool RunsPrograms(const Command& command) {
  // Without subjects, the reference does.
  return command.subjects.empty() ||
         std::ranges::any_of(TargetsOf(command.subjects, command.properties),
                             [](const Target& target) {
                               return target.property->owner().runs_programs;
                             });
}

// As in "// arg: the weights", where no array is meant.
bool IsProse(absl::string_view value) {
  return value.find_first_of("[{(0123456789") == absl::string_view::npos &&
         absl::StripAsciiWhitespace(value) != "any";
}

absl::Status ReadGivenArguments(absl::string_view content,
                                const std::string& path, Case& given) {
  constexpr absl::string_view kMark = "// arg:";
  CommentHeader header = ReadCommentHeader(content);
  const absl::string_view body = header.body;
  for (size_t late = body.find(kMark); late != absl::string_view::npos;
       late = body.find(kMark, late + 1)) {
    const absl::string_view rest = body.substr(late + kMark.size());
    if (IsProse(rest.substr(0, rest.find('\n')))) continue;
    return Invalid(
        path, ":",
        header.body_line + std::ranges::count(body.substr(0, late), '\n'),
        ": an 'arg' line must come before the module");
  }
  std::erase_if(header.lines,
                [](const HeaderLine& line) { return IsProse(line.value); });
  return ReadArguments(header.lines, path, given);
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
        absl::StrCat("left out the properties that copy a module, which "
                     "--property must name for over ",
                     Counted(kMostCopiedInstructions, "instruction")));
  }
}

// A subject in another process gets only one round in so many.
void ThinOutExternalTargets(const Command& command, Plan& plan) {
  constexpr int kRounds = 50;
  const auto is_external = [](const Target& target) {
    return Offers<External>(*target.subject);
  };
  const int64_t external = std::ranges::count_if(plan.targets, is_external);
  if (external == 0) return;
  plan.Weigh(
      [&](const Target& target) { return is_external(target) ? 1 : kRounds; });
  if (command.flags.cases || command.flags.time) return;
  const int64_t rounds = DefaultRounds(command, *plan.module);
  plan.most_cases = rounds * (std::ssize(plan.targets) - external) +
                    (rounds + kRounds - 1) / kRounds * external;
}

absl::StatusOr<std::vector<UserModule>> AsUserModules(const Command& command,
                                                      std::vector<Module> read,
                                                      absl::string_view content,
                                                      bool adapts,
                                                      InputResult& input) {
  Sandbox sandbox(command.settings.subjects, command.settings.limits);
  std::vector<UserModule> modules;
  std::set<std::string> notes;
  for (Module& each : read) {
    input.instructions += each.InstructionCount();
    NoteWhatIsLeftOut(command, each, notes);
    Case given = {std::move(each)};
    if (RunsPrograms(command))
      HLOFUZZ_RETURN_IF_ERROR(ReadGivenArguments(content, input.path, given));
    UserModule& module = modules.emplace_back(
        UserModule{std::move(given.module), {}, std::move(given.arguments)});
    absl::Status refusal;
    for (const Subject* subject : command.subjects) {
      if (!adapts || !Offers<Verifier>(*subject)) continue;
      Module copy = module.as_read;
      const auto changes = sandbox.Adapt(*subject, copy, input.path);
      if (absl::IsInternal(changes.status()) ||
          absl::IsCancelled(changes.status()))
        return changes.status();
      if (changes.ok()) notes.insert(changes->begin(), changes->end());
      refusal.Update(changes.status());
      module.adapted.emplace_back(
          subject, changes.ok() ? absl::StatusOr<Module>(std::move(copy))
                                : changes.status());
    }
    if (&module.ForAll() == &module.as_read) HLOFUZZ_RETURN_IF_ERROR(refusal);
  }
  if (!notes.empty()) input.note = "adapted: " + absl::StrJoin(notes, "; ");
  return modules;
}

bool AsksForMoreThanVerdicts(const Command& command) {
  return !command.flags.property_globs.empty() ||
         !command.selection.asked_for.empty() ||
         (!command.flags.subjects.empty() &&
          !std::ranges::all_of(command.subjects, [](const Subject* subject) {
            return Offers<FrontEnd>(*subject);
          }));
}

}  // namespace

const Module& UserModule::ForAll() const {
  for (const auto& [subject, module] : adapted) {
    if (module.ok()) return *module;
  }
  return as_read;
}

absl::StatusOr<std::vector<std::string>> UserFiles(const Command& command) {
  std::vector<std::string> files;
  for (const std::string& path : command.flags.paths) {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto listed, ListFiles(path));
    files.insert(files.end(), listed.begin(), listed.end());
  }
  std::erase_if(files, IsNpzFile);
  if (files.empty() && !command.flags.paths.empty() &&
      IsNpzFile(command.flags.paths[0]))
    return Invalid(command.flags.paths[0],
                   ": it holds arguments; name their program too");
  return files;
}

absl::StatusOr<std::vector<UserModule>> ReadUserModules(
    const Command& command, absl::string_view content, InputResult& input) {
  HLOFUZZ_ASSIGN_OR_RETURN(std::vector<Module> read,
                           ReadWithinMemory(content, input.path));
  return AsUserModules(command, std::move(read), content, /*adapts=*/true,
                       input);
}

absl::StatusOr<std::vector<UserModule>> ReadUserFile(Command& command,
                                                     absl::string_view content,
                                                     InputResult& input) {
  if (!IsStableHlo(content)) {
    auto modules = ReadUserModules(command, content, input);
    if (absl::IsNotFound(modules.status()))
      HLOFUZZ_RETURN_IF_ERROR(CheckHoldsNoStableHlo(content, input.path));
    return modules;
  }
  std::vector<Module> read(1);
  HLOFUZZ_ASSIGN_OR_RETURN(read[0],
                           ConvertStableHlo(command, content, input.path));
  HLOFUZZ_ASSIGN_OR_RETURN(
      auto modules, AsUserModules(command, std::move(read), content,
                                  AsksForMoreThanVerdicts(command), input));
  modules[0].stablehlo = std::string(WithoutByteOrderMark(content));
  return modules;
}

Plan PlanOnModule(const Command& command, const Module& module,
                  const std::string& path) {
  Plan plan = command.NewPlan();
  std::erase_if(plan.targets, [&](const Target& target) {
    const auto suits = target.property->suits;
    return !target.property->takes_modules() ||
           (suits != nullptr && command.flags.property_globs.empty() &&
            !suits(module)) ||
           (IsTooLargeToCopy(command, module) &&
            target.property->copies_module);
  });
  plan.module = &module;
  plan.source = path;
  // Different modules get different edits, wherever their files are.
  plan.seed = StableHash(module.name, plan.seed + module.instructions.size());
  if (command.flags.cases) {
    plan.most_cases = *command.flags.cases;
  } else if (!command.flags.time) {
    plan.most_cases = DefaultRounds(command, module) * plan.targets.size();
  }
  return plan;
}

Plan PlanOnUserModule(const Command& command, const UserModule& module,
                      const std::string& path, Results& results,
                      bool has_compilers) {
  Plan plan = PlanOnModule(command, module.as_read, path);
  // Of StableHLO, users want to know only what the compiler makes of it.
  const bool wants_others =
      module.stablehlo.empty() || AsksForMoreThanVerdicts(command);
  std::erase_if(plan.targets, [&](const Target& target) {
    return target.property->owner().is_always_checked ? !has_compilers
                                                      : !wants_others;
  });
  if (!command.flags.cases && !command.flags.time)
    plan.most_cases =
        DefaultRounds(command, module.as_read) * plan.targets.size();
  plan.arguments = module.arguments;
  for (const auto& [subject, adapted] : module.adapted) {
    if (adapted.ok()) plan.adapted[subject] = &*adapted;
    std::erase_if(plan.targets, [&, &subject = subject,
                                 &adapted = adapted](const Target& target) {
      if (adapted.ok() || target.subject != subject) return false;
      results.AddCases(target, 1);
      results.AddSkipped({target.property->name, subject->name(),
                          std::string(adapted.status().message())},
                         1);
      return true;
    });
  }
  if (plan.targets.empty()) plan.most_cases = 0;
  ThinOutExternalTargets(command, plan);
  return plan;
}

}  // namespace hlofuzz
