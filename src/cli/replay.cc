#include <filesystem>
#include <map>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/raw_inputs.h"
#include "report/gtest/gtest_file.h"
#include "report/saved_results.h"
#include "runner/artifacts.h"
#include "runner/interrupt.h"
#include "subject/passes.h"
#include "triage/own_readers.h"

namespace hlofuzz {
namespace {

namespace fs = std::filesystem;

class Replayer {
 public:
  explicit Replayer(Command& command)
      : command_(command),
        settings_(command.settings),
        results_(command.results),
        fuzzers_(command.NewFuzzers()),
        triage_(settings_, fuzzers_, results_, command.terminal),
        ledger_(settings_, results_, command.terminal) {}

  // NotFound skips the file, and any other error of the user's rejects it.
  absl::Status ReplayFile(const std::string& path, bool was_named) {
    HLOFUZZ_ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
    const absl::StatusOr<Reproducer> saved = ReadReproducer(text, path);
    const bool has_header = !absl::IsNotFound(saved.status());
    std::optional<RawInput> raw = RecognizeRawInput(path, settings_.subjects);
    if (!raw && was_named && !has_header &&
        command_.fuzzed_properties.size() == 1) {
      raw.emplace();
    }
    // An input of the reproducers' own fuzzer looks like one.
    if (raw && (!has_header || raw->property == nullptr ||
                (raw->property == FindFuzzedProperty("reproducer-read") &&
                 !absl::EndsWith(path, ".hlo")))) {
      raw->is_seed &= !was_named;
      return ReplayRawInput(path, text, *raw);
    }
    HLOFUZZ_RETURN_IF_ERROR(saved.status());
    return ReplayReproducer(path, *saved);
  }

  // Seeds are too many for a line each.
  void PrintPassingSeeds() {
    for (const auto& [folder, count] : std::exchange(passing_seeds_, {})) {
      command_.terminal.Print(absl::StrFormat(
          "passes   %s: %s\n", OneLine(folder, 1000), Counted(count, "input")));
    }
  }

 private:
  // On the subject that a file names, unless the user names others.
  absl::StatusOr<std::vector<Target>> TargetsFor(const Property* property,
                                                 const std::string& subject,
                                                 const std::string& path) {
    const auto& selected = command_.fuzzed_properties;
    if (property != nullptr && std::ranges::count(selected, property) == 0) {
      return absl::NotFoundError(path + ": its property isn't selected");
    }
    std::vector<const Subject*> subjects = command_.subjects;
    if (command_.flags.subjects.empty() && !subject.empty()) {
      std::erase_if(subjects, [&](auto* s) { return s->name() != subject; });
    }
    if (subjects.empty()) {
      return subject == "xla"
                 ? absl::NotFoundError(path + ": needs XLA")
                 : Invalid(path, ": no subject is named '", subject, "'");
    }
    std::vector<Target> targets =
        TargetsOf(subjects, property ? std::vector{property} : selected);
    if (!targets.empty()) return targets;
    return absl::NotFoundError(path +
                               ": no selected subject has its component");
  }

  void CountCase(const Target& target) {
    ++results_.cases;
    ++results_.cases_by_property_and_subject[{target.property->name,
                                              target.subject->name()}];
  }

  // Any bytes are an input of every target, so one of no known place is tried
  // on all that are selected.
  absl::Status ReplayRawInput(const std::string& path, const std::string& input,
                              const RawInput& raw) {
    const bool is_seed = raw.is_seed;
    absl::StatusOr<std::vector<Target>> targets =
        TargetsFor(raw.property, raw.subject, path);
    if (!targets.ok()) return is_seed ? absl::OkStatus() : targets.status();
    // A seed is known to be harmless only to its own subject.
    std::erase_if(*targets, [&](const Target& target) {
      return is_seed && !raw.subject.empty() &&
             target.subject->name() != raw.subject;
    });
    // Their fuzzers take minutes to build.
    if (raw.property == nullptr && !command_.NamesPasses()) {
      std::erase_if(*targets, [&](const Target& target) {
        return target.property->tests_passes() && !fuzzers_.WasBuilt(target);
      });
    }
    if (targets->empty()) return absl::OkStatus();
    bool passes = true;
    for (const Target& target : *targets) {
      CountCase(target);
      // The fuzzers themselves run every seed under the sanitizers.
      if (is_seed) {
        HLOFUZZ_ASSIGN_OR_RETURN(
            const Verdict failure,
            triage_.released().Run(target,
                                   DecodeCase(*target.property, input)));
        if (!failure) continue;
      }
      HLOFUZZ_ASSIGN_OR_RETURN(const std::string id,
                               triage_.Consider(target, input));
      if (id.empty()) continue;
      passes = false;
      command_.terminal.Print(absl::StrFormat("fails    %s on %s, as %s\n",
                                              OneLine(path, 1000),
                                              target.name(), id));
      Finding& finding = *ledger_.FindingNamed(id);
      ++finding.cases;
      finding.inputs.push_back(path);
    }
    if (passes && is_seed) ++passing_seeds_[fs::path(path).parent_path()];
    if (passes && !is_seed) {
      command_.terminal.Print(absl::StrFormat(
          "passes   %s on %s\n", OneLine(path, 1000),
          targets->size() == 1 ? (*targets)[0].name()
                               : Counted(targets->size(), "target")));
    }
    results_.inputs.push_back({.path = path});
    return absl::OkStatus();
  }

  absl::Status ReplayReproducer(const std::string& path,
                                const Reproducer& saved) {
    const Property* property = FindFuzzedProperty(saved.property);
    if (property == nullptr) {
      return Invalid(path, ": no property is named '", saved.property, "'");
    }
    if (property == FindProperty("pass-command") && PassCommand() == nullptr)
      return Invalid(path, ": ", kNeedsCommand);
    HLOFUZZ_ASSIGN_OR_RETURN(const auto targets,
                             TargetsFor(property, saved.subject, path));
    if (absl::Status valid = triage_.released().Validate(*settings_.subjects[0],
                                                         saved.test_case);
        !valid.ok()) {
      return At(path + ": its module is invalid", valid);
    }
    for (const Target& target : targets) {
      Sandbox* sandbox = &triage_.released();
      if (saved.needs_sanitizers && target.subject->name() == saved.subject) {
        if (command_.flags.paths.empty() && !fuzzers_.WasBuilt(target)) {
          return absl::NotFoundError(
              path + ": needs the sanitizers; name the file to build them");
        }
        HLOFUZZ_ASSIGN_OR_RETURN(sandbox, triage_.Sanitized(target));
      }
      HLOFUZZ_RETURN_IF_ERROR(
          At(path, ReplayOn(*sandbox, target, saved, path)));
    }
    results_.inputs.push_back(
        {.path = path, .instructions = saved.test_case.InstructionCount()});
    return absl::OkStatus();
  }

  absl::Status ReplayOn(Sandbox& sandbox, const Target& target,
                        const Reproducer& saved, const std::string& path) {
    const auto run = [&](const Case& variant) {
      return sandbox.Run(target, variant);
    };
    HLOFUZZ_ASSIGN_OR_RETURN(const Verdict failure, run(saved.test_case));
    std::optional<Diagnosis> diagnosis;
    if (failure) {
      diagnosis =
          Diagnose(settings_.known, target, saved.test_case, *failure, run);
    }
    if (Interrupted()) return absl::CancelledError("interrupted");

    CountCase(target);
    const std::string subject = target.subject->name();
    const std::string listed(FindAttribute(saved.other_lines, "defect"));
    if (!diagnosis && command_.overlay && subject == saved.subject)
      NoteFixed(listed);
    const bool is_stale = !listed.empty() && subject == saved.subject &&
                          !command_.overlay &&
                          (!diagnosis || diagnosis->id != listed);
    if (is_stale) results_.stale_known.push_back(listed);
    command_.terminal.Print(absl::StrFormat(
        "%-8s %s on %s%s\n", failure ? "fails" : "passes", OneLine(path, 1000),
        subject,
        is_stale ? ", but is listed as the known defect " + OneLine(listed) +
                       ". If that is fixed, move the file to regression/ and "
                       "drop its 'defect' line"
                 : ""));
    if (diagnosis) Record({target, saved.test_case, *diagnosis}, path);
    return absl::OkStatus();
  }

  // Those that need the sanitizers are still on the list.
  void NoteFixed(const std::string& id) {
    if (const KnownDefect* defect = ledger_.DefectNamed(id))
      results_.fixed.push_back(*defect);
  }

  void Record(Suspect suspect, const std::string& path) {
    Finding* finding = ledger_.FindingNamed(suspect.diagnosis.FindingId());
    if (finding == nullptr) {
      finding =
          &results_.findings.emplace_back(ledger_.Describe(std::move(suspect)));
      finding->path = path;
      finding->seconds = results_.seconds();
      // Whoever names a file wants to see it fail; the corpus would be pages.
      if (finding->is_new || !command_.flags.paths.empty()) {
        command_.terminal.OnFinding(*finding);
      }
    }
    ++finding->cases;
    finding->inputs.push_back(path);
  }

  Command& command_;
  const Settings& settings_;
  Results& results_;
  Fuzzers fuzzers_;
  ArtifactTriage triage_;
  Ledger ledger_;
  std::map<std::string, int64_t> passing_seeds_;
};

absl::Status ReplayPaths(Command& command) {
  std::vector<std::string> paths = command.flags.paths;
  if (paths.empty()) paths.push_back(command.flags.corpus);
  Replayer replayer(command);
  for (const std::string& path : paths) {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto files, ListFiles(path));
    for (const std::string& file : files) {
      if (command.MustStop()) return absl::OkStatus();
      if (file != path && IsResultsFile(file)) continue;
      if (fs::path(file).filename() == InputFolder::kVersionFile) {
        HLOFUZZ_RETURN_IF_ERROR(
            InputFolder(fs::path(file).parent_path()).CheckVersion());
        continue;
      }
      const absl::Status status = replayer.ReplayFile(file, file == path);
      if (absl::IsInternal(status) || absl::IsCancelled(status)) return status;
      if (!status.ok()) command.AddUnread(file, status);
    }
    replayer.PrintPassingSeeds();
  }
  return absl::OkStatus();
}

absl::Status ExportFindings(Command& command) {
  GtestFile file;
  std::vector<std::string> ids;
  for (const Finding& finding : command.results.findings) {
    const absl::Status added = file.Add(finding.id, finding.reproducer);
    if (added.ok()) {
      ids.push_back(finding.id);
    } else {
      command.results.warnings.push_back(
          absl::StrCat(finding.id, " was not exported: ", added.message()));
    }
  }
  if (ids.empty()) return Invalid("there is no finding to export");
  const std::string name =
      ids.size() == 1 ? absl::StrReplaceAll(ids[0], {{"-", "_"}}) : "findings";
  const std::string path =
      fs::path(command.settings.out_folder) / (name + "_test.cc");
  HLOFUZZ_RETURN_IF_ERROR(WriteFileAtomically(path, file.Write()));
  command.terminal.Print(absl::StrCat("exported ", OneLine(path, 1000), ": ",
                                      Counted(ids.size(), "test"), "\n"));
  return absl::OkStatus();
}

}  // namespace

absl::Status Replay(Command& command) {
  HLOFUZZ_RETURN_IF_ERROR(ReplayPaths(command));
  return command.flags.export_format.empty() ? absl::OkStatus()
                                             : ExportFindings(command);
}

}  // namespace hlofuzz
