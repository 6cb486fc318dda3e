#include "cli/fuzz_targets.h"

#include <set>

#include "base/text.h"
#include "cli/external_subjects.h"
#include "cli/known_list.h"
#include "subject/origin.h"

namespace hlofuzz {
namespace {

bool IsExternal(const Target& target) {
  return Offers<External>(*target.subject);
}

// Those of another process are slow, so they are for whoever asks for them or
// for something that no other subject has.
void DropExternalUnlessWanted(const Flags& flags,
                              std::vector<Target>& targets) {
  if (!AsksForSubjects(flags) && !std::ranges::all_of(targets, IsExternal))
    std::erase_if(targets, IsExternal);
}

std::vector<Target> AllFuzzTargets(const Command& command, bool has_globs) {
  std::vector<const Subject*> own, signalling;
  for (const Subject* subject : command.subjects) {
    if (Offers<Signalling>(*subject)) signalling.push_back(subject);
    if (!Offers<External>(*subject)) own.push_back(subject);
  }
  std::vector<Target> all = TargetsOf(own, command.fuzzed_properties);
  // Without a program, there are only errors to follow.
  const bool are_named = has_globs || !command.flags.property_globs.empty();
  for (const Target& target : TargetsOf(signalling, command.properties)) {
    if (are_named || target.property->owner().is_always_checked)
      all.push_back(target);
  }
  std::erase_if(all, [](const Target& target) {
    return target.property->starts_programs;
  });
  return all;
}

}  // namespace

absl::StatusOr<std::vector<Target>> Command::SelectFuzzTargets(
    const std::vector<std::string>& globs) const {
  std::vector<Target> all = AllFuzzTargets(*this, !globs.empty());
  if (globs.empty()) DropExternalUnlessWanted(flags, all);
  std::set<std::string> names;
  for (const std::string& glob : globs) {
    std::vector<Target> matched = all;
    std::erase_if(matched, [&](const Target& target) {
      return !MatchesGlob(glob, target.property->name) &&
             !MatchesGlob(glob, target.name());
    });
    if (matched.empty())
      return Invalid("no target of the selected subjects matches '", glob,
                     "'; 'list' shows them");
    DropExternalUnlessWanted(flags, matched);
    for (const Target& target : matched) names.insert(target.name());
  }
  std::erase_if(all, [&](const Target& target) {
    return !globs.empty() && !names.contains(target.name());
  });
  if (all.empty()) return Invalid(kNoTargets);
  return all;
}

absl::StatusOr<std::vector<Target>> SetUpFuzzTargets(
    Command& command, const std::vector<std::string>& globs) {
  HLOFUZZ_ASSIGN_OR_RETURN(std::vector<Target> targets,
                           command.SelectFuzzTargets(globs));
  const auto external = std::ranges::find_if(targets, IsExternal);
  if (external == targets.end()) {
    DeselectExternalSubjects(command);
    return targets;
  }
  // The fuzzers have one folder of known findings.
  if (command.external_subjects.size() > 1)
    return Invalid("only one release of jaxlib can be fuzzed at a time");
  HLOFUZZ_RETURN_IF_ERROR(SetUpSubject(command, *external->subject));
  HLOFUZZ_RETURN_IF_ERROR(WriteKnownForFuzzers(command));
  return targets;
}

}  // namespace hlofuzz
