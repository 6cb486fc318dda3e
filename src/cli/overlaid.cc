#include "cli/overlaid.h"

#include <filesystem>

#include "absl/strings/str_join.h"
#include "base/files.h"
#include "runner/interrupt.h"
#include "runner/sandbox.h"
#include "triage/own_readers.h"

namespace hlofuzz {
namespace {

namespace fs = std::filesystem;

Target TargetOf(const Command& command, const Reproducer& reproducer) {
  const auto& subjects = command.settings.subjects;
  const auto subject =
      std::ranges::find(subjects, reproducer.subject, &Subject::name);
  return {subject == subjects.end() ? nullptr : *subject,
          FindFuzzedProperty(reproducer.property)};
}

// What is left of a fixed defect must come out as new.
absl::Status UnlistFixedDefects(Command& command) {
  Settings& settings = command.settings;
  Sandbox sandbox(settings.subjects, settings.limits);
  std::erase_if(settings.known, [&](const KnownDefect& defect) {
    const Reproducer& example = defect.reproducer;
    const Target target = TargetOf(command, example);
    if (example.subject != "xla" || example.needs_sanitizers ||
        std::ranges::count(command.fuzzed_properties, target.property) == 0) {
      return false;
    }
    const Outcome outcome = sandbox.Run(target, example.test_case);
    if (!outcome.ok() || outcome->has_value()) return false;
    command.results.fixed.push_back(defect);
    return true;
  });
  // The fuzzers read the list from a folder.
  HLOFUZZ_ASSIGN_OR_RETURN(ScratchFolder folder, ScratchFolder::Create());
  for (const KnownDefect& defect : settings.known) {
    HLOFUZZ_RETURN_IF_ERROR(
        WriteFileAtomically(folder.path() / (defect.id + ".hlo"),
                            WriteReproducer(defect.reproducer)));
  }
  command.still_known.emplace(std::move(folder));
  return absl::OkStatus();
}

}  // namespace

absl::Status EnterOverlay(Command& command,
                          std::vector<std::string> arguments) {
  const Flags& flags = command.flags;
  Settings& settings = command.settings;
  Results& results = command.results;
  if (!command.HasXla()) return Invalid(kHowToGetXla);
  if (flags.subjects.empty()) {
    std::erase_if(command.subjects, [](auto* s) { return s->name() != "xla"; });
    std::erase_if(results.subjects, [](auto& s) { return s.first != "xla"; });
  }
  const auto xla = std::ranges::find_if(
      results.subjects, [](auto& s) { return s.first == "xla"; });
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
    if (Overlay::ComponentOf(file).empty()) {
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
    Become(overlay.ProgramPath(), arguments);
  }
  xla->second += ", with your " + files;
  command.terminal.SetOverlay(flags.overlay);
  command.overlay = std::move(overlay);
  settings.release = {Variants::BaseProgram(),
                      "serve",
                      "--corpus",
                      flags.corpus,
                      "--case-timeout",
                      absl::FormatDuration(settings.limits.time),
                      "--memory-limit",
                      absl::StrCat(settings.limits.memory_bytes >> 20)};
  HLOFUZZ_RETURN_IF_ERROR(UnlistFixedDefects(command));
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
    if (!finding.is_new || found.subject != "xla") continue;
    const Target target = TargetOf(command, found);
    const std::unique_ptr<Sandbox> sanitized =
        found.needs_sanitizers
            ? Fuzzers("", "").NewSandbox(target, settings.limits)
            : nullptr;
    const auto there = (sanitized ? *sanitized : release)
                           .Examine(known, target, found.test_case);
    if (Interrupted()) return;
    finding.caused_by_overlay = !there;
    if (!there) {
      finding.on_release =
          "the overlay causes it: the released XLA passes this case";
    } else if (std::erase_if(results.fixed,
                             [&](auto& d) { return d.id == there->id; }) > 0) {
      finding.on_release = "the overlay mends only the listed example of " +
                           there->id +
                           ", as which the released XLA fails this case too";
    } else {
      finding.on_release =
          "the released XLA fails this case too, as " + there->id;
    }
  }
}

}  // namespace hlofuzz
