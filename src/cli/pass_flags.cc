#include "cli/pass_flags.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "base/text.h"
#include "properties/passes.h"
#include "runner/pass_command.h"

namespace hlofuzz {
namespace {

// Within a worker's own limit on the clock, which is five times a case's.
constexpr int kTimeoutsOfCommand = 4;

absl::Status CheckIsPass(const std::string& name) {
  if (name == kCommandPass) {
    return PassCommand() != nullptr
               ? absl::OkStatus()
               : Invalid("the pass '", name, "' needs --pass-command");
  }
  std::vector<std::string> names;
  for (const PassInfo& pass : KnownPasses()) names.push_back(pass.name);
  if (std::ranges::count(names, name) > 0) return absl::OkStatus();
  return Invalid("no pass is named '", OneLine(name, 80), "'; did you mean '",
                 Nearest(name, names),
                 "'? There are: ", absl::StrJoin(names, ", "));
}

}  // namespace

absl::Status SelectPasses(Command& command) {
  const Flags& flags = command.flags;
  std::vector<std::string>& passes = command.pipeline_passes = flags.passes;
  if (flags.pass_command) {
    HLOFUZZ_ASSIGN_OR_RETURN(
        PassCommand(),
        PassOfCommand(*flags.pass_command,
                      command.settings.limits.time * kTimeoutsOfCommand));
    command.terminal.SetPassCommand(*flags.pass_command);
    if (!flags.replays && std::ranges::count(passes, kCommandPass) == 0)
      passes.emplace_back(kCommandPass);
  }
  if (passes.empty()) return absl::OkStatus();
  for (const std::string& pass : passes)
    HLOFUZZ_RETURN_IF_ERROR(CheckIsPass(pass));
  if (std::ranges::none_of(command.settings.subjects, &Subject::passes))
    return Invalid(kHowToGetXla);

  for (auto* selected : {&command.properties, &command.fuzzed_properties}) {
    std::erase_if(*selected, [&](const Property* property) {
      return flags.property_globs.empty() || property->tests_passes();
    });
    for (const Property* property : AllProperties()) {
      if (property->passes.size() == 1 &&
          std::ranges::count(passes, property->passes[0]) > 0) {
        selected->push_back(property);
      }
    }
  }
  if (passes.size() > 1) {
    command.pipeline = *FindProperty(kPipelineProperty);
    command.pipeline.passes = passes;
    command.properties.push_back(&command.pipeline);
  }
  return absl::OkStatus();
}

void WarnOfIdlePasses(Command& command) {
  // Fewer would say little.
  constexpr int64_t kEnoughPrograms = 100;
  Results& results = command.results;
  if (!command.NamesPasses()) return;
  int64_t failed = 0;
  for (const Finding& finding : results.findings) failed += finding.cases;
  for (const auto& [pass, counts] : results.passes) {
    if (counts.changed == 0 && counts.programs >= kEnoughPrograms) {
      results.warnings.push_back(absl::StrCat(
          pass, " changed no program, so little of it was tested"));
    } else if (counts.changed > failed && counts.compared == 0) {
      results.warnings.push_back(
          absl::StrCat("no values were compared for ", pass,
                       ": the programs are too large to evaluate, or have "
                       "operations that cannot be"));
    }
  }
}

}  // namespace hlofuzz
