#include "cli/known_list.h"

#include <filesystem>

#include "base/files.h"
#include "base/text.h"
#include "runner/process/sandbox.h"
#include "subject/origin.h"
#include "triage/own_readers.h"

namespace hlofuzz {

namespace {

enum class OnRelease { kHolds, kAbsent, kNewlyFixed };

// An entry says nothing of a release that it doesn't list, so that is tried.
OnRelease StateOnRelease(const KnownDefect& defect, const Target& target,
                         Sandbox& sandbox) {
  const Subject& subject = *target.subject;
  if (defect.IsListedFor(subject)) return OnRelease::kHolds;
  if (defect.IsAbsentFrom(subject)) return OnRelease::kAbsent;
  const Outcome outcome = sandbox.Run(target, defect.reproducer.test_case);
  if (outcome.failure() != nullptr &&
      defect.HasSymptom(subject.name(), target.property->name,
                        *outcome.failure()))
    return OnRelease::kHolds;
  return defect.WasLiveBefore(subject) &&
                 outcome.Passes(defect.reproducer.failure.rule)
             ? OnRelease::kNewlyFixed
             : OnRelease::kAbsent;
}

// What is left of a fixed defect must come out as new.
bool IsFixedByOverlay(const KnownDefect& defect, const Target& target,
                      const Command& command, Sandbox& sandbox) {
  const Reproducer& example = defect.reproducer;
  return command.overlay && target.subject == command.xla() &&
         !example.needs_sanitizers &&
         std::ranges::count(command.fuzzed_properties, target.property) > 0 &&
         sandbox.Run(target, example.test_case).Passes(example.failure.rule);
}

// Trying an entry that cannot matter would only take time.
bool MayExcuse(const KnownDefect& defect, const Command& command) {
  return std::ranges::any_of(command.properties, [&](const auto* property) {
    return defect.MayShowIn(defect.reproducer.subject, property->name);
  });
}

}  // namespace

const Subject* SubjectOf(const Command& command, const Reproducer& reproducer) {
  const Subject* found =
      FindSubject(command.settings.subjects, reproducer.subject);
  for (const Subject* subject : command.subjects) {
    if (FamilyOf(subject->name()) == reproducer.subject &&
        (found == nullptr || subject->version() == reproducer.release))
      found = subject;
  }
  return found;
}

Target TargetOf(const Command& command, const Reproducer& reproducer) {
  return {SubjectOf(command, reproducer),
          FindFuzzedProperty(reproducer.property)};
}

absl::Status LoadKnown(Command& command) {
  Flags& flags = command.flags;
  std::vector<KnownDefect>& known = command.settings.known;
  const std::filesystem::path corpus =
      std::filesystem::path(flags.corpus) / "known";
  HLOFUZZ_ASSIGN_OR_RETURN(known, LoadKnownDefects(corpus));
  if (!flags.known.empty()) {
    if (!IsFolder(flags.known) && !flags.adds_known)
      return Invalid(flags.known,
                     ": no such folder of known findings; 'accept' makes one");
    command.terminal.AddReplayFlag("--known", flags.known);
  }
  const std::string folder = flags.known.empty() ? kDefaultKnown : flags.known;
  if (std::error_code absent;
      std::filesystem::equivalent(folder, corpus, absent))
    return absl::OkStatus();
  HLOFUZZ_ASSIGN_OR_RETURN(std::vector<KnownDefect> own,
                           LoadKnownDefects(folder));
  for (KnownDefect& defect : own) {
    if (const auto same = std::ranges::find(known, defect.id, &KnownDefect::id);
        same != known.end())
      return Invalid(defect.path, ": ", same->path, " is also '", defect.id,
                     "'");
    known.push_back(std::move(defect));
  }
  return absl::OkStatus();
}

void SettleKnownOf(Command& command, const Subject& subject) {
  std::vector<KnownDefect>& known = command.settings.known;
  const std::string family = FamilyOf(subject.name());
  // Each release gets its own copies of the entries.
  std::vector<KnownDefect>& entries = command.external_entries;
  const auto is_of_family = [&](const KnownDefect& defect) {
    return defect.reproducer.subject == family;
  };
  if (std::ranges::none_of(entries, is_of_family)) {
    std::ranges::copy_if(known, std::back_inserter(entries), is_of_family);
    std::erase_if(known, is_of_family);
  }
  Sandbox sandbox(command.settings.subjects, command.settings.limits);
  for (KnownDefect defect : entries) {
    const Target target = {&subject,
                           FindFuzzedProperty(defect.reproducer.property)};
    if (!is_of_family(defect) || target.property == nullptr ||
        !target.property->AppliesTo(subject) || !MayExcuse(defect, command))
      continue;
    defect.reproducer.subject = subject.name();
    if (const OnRelease state = StateOnRelease(defect, target, sandbox);
        state != OnRelease::kHolds) {
      if (state == OnRelease::kNewlyFixed)
        command.results.fixed.push_back(std::move(defect));
      continue;
    }
    defect.reproducer.release = subject.version();
    // So that each release has its own finding.
    if (command.external_subjects.size() > 1)
      defect.id += subject.name().substr(family.size());
    known.push_back(std::move(defect));
  }
}

absl::Status SettleKnown(Command& command) {
  std::vector<KnownDefect>& known = command.settings.known;
  Sandbox sandbox(command.settings.subjects, command.settings.limits);
  const size_t dropped = std::erase_if(known, [&](const KnownDefect& defect) {
    const Target target = TargetOf(command, defect.reproducer);
    if (std::ranges::count(command.subjects, target.subject) == 0 ||
        target.property == nullptr || Offers<External>(*target.subject))
      return false;
    if (!target.property->AppliesTo(*target.subject))
      return !defect.IsListedFor(*target.subject);
    if (StateOnRelease(defect, target, sandbox) != OnRelease::kHolds)
      return true;
    if (!IsFixedByOverlay(defect, target, command, sandbox)) return false;
    command.results.fixed.push_back(defect);
    return true;
  });
  if (dropped == 0 && command.flags.known.empty() && !IsFolder(kDefaultKnown))
    return absl::OkStatus();
  return WriteKnownForFuzzers(command);
}

absl::Status WriteKnownForFuzzers(Command& command) {
  HLOFUZZ_ASSIGN_OR_RETURN(ScratchFolder folder, ScratchFolder::Create());
  for (const KnownDefect& defect : command.settings.known) {
    Reproducer entry = defect.reproducer;
    entry.subject = FamilyOf(entry.subject);
    HLOFUZZ_RETURN_IF_ERROR(WriteFileAtomically(
        folder.path() / (defect.id + ".hlo"), WriteReproducer(entry)));
  }
  command.still_known.emplace(std::move(folder));
  return absl::OkStatus();
}

}  // namespace hlofuzz
