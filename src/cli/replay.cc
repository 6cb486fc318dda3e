#include "absl/strings/str_format.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/command.h"
#include "runner/interrupt.h"
#include "runner/sandbox.h"

namespace hlofuzz {
namespace {

class Replayer {
 public:
  explicit Replayer(Command& command)
      : command_(command),
        settings_(command.settings),
        sandbox_(settings_.subjects, settings_.limits) {}

  // NotFound skips the file, and any other error of the user's rejects it.
  absl::Status ReplayFile(const std::string& path) {
    HLOFUZZ_ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
    HLOFUZZ_ASSIGN_OR_RETURN(const Reproducer saved,
                             ReadReproducer(text, path));
    HLOFUZZ_ASSIGN_OR_RETURN(const auto targets, TargetsOf(saved, path));
    if (absl::Status valid =
            sandbox_.Validate(*settings_.subjects[0], saved.test_case.module);
        !valid.ok()) {
      return At(path + ": its module is invalid", valid);
    }
    for (const Target& target : targets) {
      HLOFUZZ_RETURN_IF_ERROR(At(path, ReplayOn(target, saved, path)));
    }
    command_.results.inputs.push_back(
        {.path = path,
         .instructions = saved.test_case.module.InstructionCount()});
    return absl::OkStatus();
  }

 private:
  // The subject that the file names, unless the user names others.
  absl::StatusOr<std::vector<Target>> TargetsOf(const Reproducer& saved,
                                                const std::string& path) {
    const Property* property = FindProperty(saved.property);
    if (property == nullptr) {
      return Invalid(path, ": no property is named '", saved.property, "'");
    }
    if (std::ranges::count(command_.properties, property) == 0) {
      return absl::NotFoundError(path + ": its property isn't selected");
    }
    std::vector<Target> targets;
    for (const Subject* subject : command_.subjects) {
      if (!command_.flags.subjects.empty() ||
          subject->name() == saved.subject) {
        targets.push_back({subject, property});
      }
    }
    if (!targets.empty()) return targets;
    if (saved.subject == "xla") {
      return absl::NotFoundError(path + ": needs XLA");
    }
    return Invalid(path, ": no subject is named '", saved.subject, "'");
  }

  absl::Status ReplayOn(const Target& target, const Reproducer& saved,
                        const std::string& path) {
    const auto run = [&](const Case& variant) {
      return sandbox_.Run(target, variant);
    };
    HLOFUZZ_ASSIGN_OR_RETURN(const Verdict failure, run(saved.test_case));
    std::optional<Diagnosis> diagnosis;
    if (failure) {
      diagnosis =
          Diagnose(settings_.known, target, saved.test_case, *failure, run);
    }
    if (Interrupted()) return absl::CancelledError("interrupted");

    Results& results = command_.results;
    const std::string subject = target.subject->name();
    ++results.cases;
    ++results.cases_by_property_and_subject[{saved.property, subject}];
    const std::string listed(FindAttribute(saved.other_lines, "defect"));
    const bool is_stale = !listed.empty() && subject == saved.subject &&
                          (!diagnosis || diagnosis->id != listed);
    if (is_stale) results.stale_known.push_back(listed);
    command_.terminal.Print(absl::StrFormat(
        "%-8s %s on %s%s\n", failure ? "fails" : "passes", OneLine(path, 1000),
        subject,
        is_stale ? ", but is listed as the known defect " + OneLine(listed) +
                       ". If that is fixed, move the file to regression/ and "
                       "drop its 'defect' line"
                 : ""));
    if (diagnosis) {
      Record(*diagnosis,
             {subject, saved.property, diagnosis->failure, saved.test_case},
             path);
    }
    return absl::OkStatus();
  }

  void Record(const Diagnosis& diagnosis, Reproducer reproducer,
              const std::string& path) {
    std::vector<Finding>& findings = command_.results.findings;
    if (const auto seen =
            std::ranges::find(findings, diagnosis.id, &Finding::id);
        seen != findings.end()) {
      ++seen->cases;
      seen->inputs.push_back(path);
      return;
    }
    findings.push_back(
        {.id = diagnosis.id,
         .is_new = diagnosis.defect == nullptr || settings_.treat_known_as_new,
         .summary = diagnosis.defect ? diagnosis.defect->summary : "",
         .reproducer = std::move(reproducer),
         .path = path,
         .cases = 1,
         .seconds = command_.results.seconds(),
         .inputs = {path}});
    // Whoever names a file wants to see it fail; the corpus would be pages.
    if (findings.back().is_new || !command_.flags.paths.empty()) {
      command_.terminal.OnFinding(findings.back());
    }
  }

  Command& command_;
  const Settings& settings_;
  Sandbox sandbox_;
};

}  // namespace

absl::Status Replay(Command& command) {
  std::vector<std::string> paths = command.flags.paths;
  if (paths.empty()) paths.push_back(command.flags.corpus);
  Replayer replayer(command);
  for (const std::string& path : paths) {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto files, ListFiles(path));
    for (const std::string& file : files) {
      if (command.MustStop()) return absl::OkStatus();
      const absl::Status status = replayer.ReplayFile(file);
      if (absl::IsInternal(status) || absl::IsCancelled(status)) return status;
      if (!status.ok()) command.AddUnread(file, status);
    }
  }
  return absl::OkStatus();
}

}  // namespace hlofuzz
