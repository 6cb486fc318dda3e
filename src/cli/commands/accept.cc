#include "triage/accept.h"

#include <filesystem>

#include "base/files.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/external_subjects.h"
#include "cli/known_list.h"
#include "runner/fuzzing/artifacts.h"

namespace hlofuzz {

namespace {

class Acceptor {
 public:
  explicit Acceptor(Command& command)
      : command_(command),
        known_(command.settings.known),
        fuzzers_(command.NewFuzzers()),
        triage_(command.settings, fuzzers_, command.results, command.terminal) {
  }

  absl::Status Accept(const std::string& path, Reproducer saved) {
    const Target target = TargetOf(command_, saved);
    if (target.property == nullptr)
      return Invalid("no property is named '", saved.property, "'");
    if (target.subject == nullptr)
      return Invalid("this program has no subject named '", saved.subject, "'");
    HLOFUZZ_RETURN_IF_ERROR(SetUpSubject(command_, *target.subject));
    // Without its command, say, it is taken as the file has it.
    if (!target.property->AppliesTo(*target.subject))
      return List(path, EntryFor(target, std::move(saved), nullptr));

    Sandbox* sandbox = &triage_.released();
    if (saved.needs_sanitizers) {
      HLOFUZZ_ASSIGN_OR_RETURN(sandbox, triage_.Sanitized(target));
    }
    const Outcome outcome = sandbox->Run(target, saved.test_case);
    if (!IsSkip(outcome.status())) HLOFUZZ_RETURN_IF_ERROR(outcome.status());
    if (outcome.failure() == nullptr)
      return WhyItDoesNotFail(target, saved, outcome);
    std::optional<Diagnosis> diagnosis =
        sandbox->Diagnose(known_, target, saved.test_case, *outcome.failure());
    if (!diagnosis) return absl::CancelledError("interrupted");
    if (diagnosis->defect != nullptr)
      return SayIsKnown(path, *diagnosis->defect);
    if (diagnosis->isolated) saved.test_case = *std::move(diagnosis->isolated);
    saved.failure = std::move(diagnosis->failure);
    saved.SetSubject(*target.subject);
    return List(path,
                EntryFor(target, std::move(saved), RunnerOn(sandbox, target)));
  }

 private:
  absl::Status SayIsKnown(const std::string& path, const KnownDefect& defect) {
    command_.terminal.Print(absl::StrCat("known    ", OneLine(path, 1000),
                                         " already, as ", defect.id, "\n"));
    return absl::OkStatus();
  }

  absl::Status List(const std::string& path,
                    absl::StatusOr<KnownDefect> entry) {
    HLOFUZZ_RETURN_IF_ERROR(entry.status());
    for (const KnownDefect& other : known_) {
      if (!other.is_builtin && IsSameEntry(other, *entry))
        return SayIsKnown(path, other);
    }
    const std::filesystem::path folder =
        command_.flags.known.empty() ? kDefaultKnown : command_.flags.known;
    const std::string stem = entry->id;
    std::error_code absent;
    for (int number = 2;
         std::filesystem::exists(folder / (entry->id + ".hlo"), absent) ||
         std::ranges::count(known_, entry->id, &KnownDefect::id) > 0;
         ++number) {
      entry->id = absl::StrCat(stem, "-", number);
    }
    Attributes& lines = entry->reproducer.other_lines;
    SetAttribute(lines, "defect", entry->id);
    entry->path = folder / (entry->id + ".hlo");
    HLOFUZZ_RETURN_IF_ERROR(
        WriteFileAtomically(entry->path, WriteReproducer(entry->reproducer)));
    command_.terminal.Print(absl::StrFormat(
        "accepted %s as %s\n         %s\n", OneLine(path, 1000),
        OneLine(entry->path, 1000),
        entry->has_trigger()
            ? absl::StrCat(
                  "A failure like it is known if it goes away without: ",
                  OneLine(FindAttribute(lines, "trigger")))
            : "Nothing in it could be taken out, so every failure with its "
              "rule and site is known now."));
    known_.push_back(*std::move(entry));
    return absl::OkStatus();
  }

  Command& command_;
  std::vector<KnownDefect>& known_;
  Fuzzers fuzzers_;
  ArtifactTriage triage_;
};

}  // namespace

absl::StatusOr<ExitStatus> Accept(Command& command) {
  Acceptor acceptor(command);
  ExitStatus exit_status = kNothingNew;
  for (const std::string& path : command.flags.paths) {
    const absl::StatusOr<std::string> text = ReadFile(path);
    absl::StatusOr<Reproducer> saved =
        text.ok() ? ReadReproducer(*text, path) : text.status();
    absl::Status status =
        saved.ok() ? At(path, acceptor.Accept(path, *std::move(saved)))
                   : saved.status();
    if (absl::IsInternal(status) || absl::IsCancelled(status)) return status;
    if (status.ok()) continue;
    command.terminal.PrintError(status.message());
    exit_status = kBadUsageOrInput;
  }
  return exit_status;
}

}  // namespace hlofuzz
