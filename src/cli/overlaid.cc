#include "cli/overlaid.h"

#include <filesystem>

#include "absl/strings/str_join.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "cli/known_list.h"
#include "runner/process/sandbox.h"
#include "triage/own_readers.h"

namespace hlofuzz {
namespace fs = std::filesystem;

absl::Status EnterOverlay(Command& command,
                          std::vector<std::string> arguments) {
  const Flags& flags = command.flags;
  Settings& settings = command.settings;
  Results& results = command.results;
  if (!command.HasXla()) return Invalid(kHowToGetXla);
  const std::string name = command.xla()->name();
  if (flags.subjects.empty()) {
    command.subjects = {command.xla()};
    std::erase_if(results.subjects, [&](auto& s) { return s.first != name; });
  }
  const auto xla = std::ranges::find_if(
      results.subjects, [&](auto& s) { return s.first == name; });
  if (xla == results.subjects.end())
    return Invalid("--xla-overlay needs the subject xla");
  if (!flags.fuzzers.empty())
    return Invalid(
        "--xla-overlay builds its own fuzzers, so it excludes --fuzzers");
  HLOFUZZ_ASSIGN_OR_RETURN(Overlay overlay, Overlay::Read(flags.overlay));
  if (overlay.edited().empty()) {
    results.warnings.push_back(
        flags.overlay +
        ": no file differs from the packaged XLA, so that was tested as it is");
    return absl::OkStatus();
  }
  for (const SourceFile& file : overlay.edited()) {
    results.overlaid.push_back(file.name);
    if (Overlay::AimedAt(file) == nullptr && !Overlay::IsUsedByAll(file)) {
      results.warnings.push_back("no property is aimed at " + file.name +
                                 ", so its code may not have run");
    }
  }
  const std::string files = absl::StrJoin(results.overlaid, ", ");
  if (std::error_code error; fs::read_symlink("/proc/self/exe", error)
                                 .string()
                                 .rfind(overlay.ProgramPath(), 0) != 0) {
    HLOFUZZ_RETURN_IF_ERROR(command.CheckHasVariants());
    command.terminal.PrintError("compiling " + files);
    HLOFUZZ_RETURN_IF_ERROR(overlay.BuildProgram(settings.jobs));
    Exec(overlay.ProgramPath(), arguments);
  }
  xla->second += ", with your " + files;
  command.terminal.AddReplayFlag("--xla-overlay", flags.overlay);
  command.overlay = std::move(overlay);
  settings.release = {Variants::BaseProgram(),
                      "serve",
                      "--corpus",
                      flags.corpus,
                      "--case-timeout",
                      absl::FormatDuration(settings.limits.time),
                      "--memory-limit",
                      absl::StrCat(settings.limits.memory_bytes >> 20)};

  results.start = absl::Now();
  return absl::OkStatus();
}

void CompareWithRelease(Command& command) {
  const Settings& settings = command.settings;
  Results& results = command.results;
  std::vector<KnownDefect> known = settings.known;
  known.insert(known.end(), results.fixed.begin(), results.fixed.end());
  Sandbox release(settings.release);
  for (Finding& finding : results.findings) {
    const Reproducer& found = finding.reproducer;
    const Target target = TargetOf(command, found);
    if (!finding.is_new || target.subject != command.xla()) continue;
    std::optional<Sandbox> sanitized;
    if (found.needs_sanitizers)
      sanitized.emplace(
          SanitizedServer(Fuzzers::ReleasedProgram(), settings.limits));
    Sandbox& sandbox = sanitized ? *sanitized : release;
    const Outcome outcome = sandbox.Run(target, found.test_case);
    const auto there = outcome.failure() == nullptr
                           ? std::nullopt
                           : sandbox.Diagnose(known, target, found.test_case,
                                              *outcome.failure());
    if (Interrupted()) return;
    if (!there && !outcome.Passes(found.failure.rule)) {
      finding.on_release =
          "the released XLA could not be judged on this case: " +
          outcome.SkipReason();
      continue;
    }
    finding.caused_by_overlay = !there;
    if (!there) {
      finding.on_release =
          "the overlay causes it: the released XLA passes this case";
    } else if (std::erase_if(results.fixed,
                             [&](auto& d) { return d.id == there->id; }) > 0) {
      finding.on_release = "the overlay fixes the saved example of " +
                           there->id +
                           ", but this case still fails, with and without it";
    } else {
      finding.on_release =
          "the released XLA fails this case too, as " + there->id;
    }
  }
}

}  // namespace hlofuzz
