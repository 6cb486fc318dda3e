#include <filesystem>
#include <map>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/export.h"
#include "cli/external_subjects.h"
#include "cli/raw_inputs.h"
#include "properties/memory/plan.h"
#include "report/saved_results.h"
#include "runner/fuzzing/artifacts.h"
#include "subject/origin.h"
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
        recorder_(settings_, results_, command.terminal) {}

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
    // A reader's input may look like a reproducer.
    if (raw &&
        (!has_header || raw->property == nullptr ||
         (raw->property->mutate != nullptr && !absl::EndsWith(path, ".hlo")))) {
      raw->is_seed &= !was_named;
      return ReplayRawInput(path, text, *raw);
    }
    HLOFUZZ_RETURN_IF_ERROR(saved.status());
    return ReplayReproducer(path, *saved);
  }

  // Seeds are too many for a line each.
  void PrintPassingSeeds() {
    for (const auto& [folder, count] : std::exchange(passing_seeds_, {})) {
      PrintLine(absl::StrFormat("passes   %s: %s\n", OneLine(folder, 1000),
                                Counted(count, "input")));
    }
  }

 private:
  // The corpus would be pages.
  void PrintLine(absl::string_view line, bool is_news = false) {
    if (is_news) return command_.terminal.PrintEvenIfQuiet(line);
    command_.flags.paths.empty() ? command_.terminal.PrintDetail(line)
                                 : command_.terminal.Print(line);
  }

  // The one that a file names, unless the user names others.
  absl::StatusOr<std::vector<const Subject*>> SubjectsFor(
      const Property* property, const std::string& subject,
      const std::string& path) {
    if (property != nullptr &&
        std::ranges::count(command_.fuzzed_properties, property) == 0) {
      return absl::NotFoundError(path + ": its property isn't selected");
    }
    if (subject == DumpSubject().name()) return std::vector{&DumpSubject()};
    std::vector<const Subject*> subjects = command_.subjects;
    if (command_.flags.subjects.empty() && !subject.empty()) {
      std::erase_if(subjects, [&](auto* s) { return s->name() != subject; });
    }
    if (!subjects.empty()) return subjects;
    return HowToGetSubject(subject) != nullptr
               ? absl::NotFoundError(
                     absl::StrCat(path, ": needs the subject ", subject))
               : Invalid(path, ": no subject is named '", subject, "'");
  }

  static absl::Status NoTarget(const std::string& path) {
    return absl::NotFoundError(path +
                               ": no selected subject has its component");
  }

  absl::StatusOr<std::vector<Target>> FuzzTargetsFor(const RawInput& raw,
                                                     const std::string& path) {
    HLOFUZZ_ASSIGN_OR_RETURN(auto subjects,
                             SubjectsFor(raw.property, raw.subject, path));
    // Those are slow, and so get only their own inputs.
    std::erase_if(subjects, [&](const Subject* subject) {
      return Offers<External>(*subject) &&
             FamilyOf(subject->name()) != FamilyOf(raw.subject);
    });
    std::vector<Target> targets =
        TargetsOf(subjects, raw.property ? std::vector{raw.property}
                                         : command_.fuzzed_properties);
    if (targets.empty()) return NoTarget(path);
    for (const Subject* subject : subjects)
      HLOFUZZ_RETURN_IF_ERROR(At(path, SetUpSubject(command_, *subject)));
    return targets;
  }

  // A subject that lacks the property may take the case under another.
  static const Property* PropertyOn(const Subject& subject,
                                    const Property& property, Case& test_case) {
    if (property.AppliesTo(subject)) return &property;
    for (const Component* component : AllComponents()) {
      Case adopted = test_case;
      const Property* other = component->adopt == nullptr
                                  ? nullptr
                                  : component->adopt(property, adopted);
      if (other == nullptr || !other->AppliesTo(subject)) continue;
      test_case = std::move(adopted);
      return other;
    }
    return nullptr;
  }

  void CountOutcome(const Target& target, const Outcome& outcome) {
    results_.AddCounters(outcome.counters);
    if (outcome.kind() != Outcome::Kind::kSkipped) return;
    results_.AddSkipped({target.property->name, target.subject->name(),
                         outcome.SkipReason(), outcome.ok()},
                        1);
  }

  // Any bytes are an input of every target, so one of no known place is tried
  // on all that are selected.
  absl::Status ReplayRawInput(const std::string& path, const std::string& input,
                              const RawInput& raw) {
    const bool is_seed = raw.is_seed;
    absl::StatusOr<std::vector<Target>> targets = FuzzTargetsFor(raw, path);
    if (!targets.ok()) return is_seed ? absl::OkStatus() : targets.status();
    // A seed is known to be harmless only to its own subject.
    std::erase_if(*targets, [&](const Target& target) {
      return is_seed && !raw.subject.empty() &&
             target.subject->name() != raw.subject;
    });
    // Their fuzzers take minutes to build.
    std::erase_if(*targets, [&](const Target& target) {
      const Component& component = target.property->owner();
      return raw.property == nullptr && component.is_costly() &&
             !command_.Names(component) && !fuzzers_.WasBuilt(target);
    });
    if (targets->empty()) return absl::OkStatus();
    bool passes = true;
    size_t skipped = 0;
    const auto count_skip = [&](const Target& target, const Outcome& outcome) {
      CountOutcome(target, outcome);
      skipped += !outcome.ok();
    };
    for (const Target& target : *targets) {
      results_.AddCases(target, 1);
      // The fuzzers themselves run every seed under the sanitizers.
      if (is_seed) {
        const Outcome outcome =
            triage_.released().Run(target, DecodeCase(*target.property, input));
        if (!IsSkip(outcome.status()))
          HLOFUZZ_RETURN_IF_ERROR(outcome.status());
        count_skip(target, outcome);
        if (outcome.failure() == nullptr) continue;
      }
      HLOFUZZ_ASSIGN_OR_RETURN(const std::string id,
                               triage_.Consider(target, input));
      if (id.empty()) {
        count_skip(target, triage_.last_outcome());
        continue;
      }
      passes = false;
      command_.terminal.Print(absl::StrFormat("fails    %s on %s, as %s\n",
                                              OneLine(path, 1000),
                                              target.name(), id));
      Finding& finding = *recorder_.FindingNamed(id);
      ++finding.cases;
      finding.inputs.push_back(path);
    }
    const size_t judged = targets->size() - skipped;
    passes &= judged > 0;
    if (passes && is_seed) ++passing_seeds_[fs::path(path).parent_path()];
    if (passes && !is_seed) {
      command_.terminal.Print(
          absl::StrFormat("passes   %s on %s\n", OneLine(path, 1000),
                          targets->size() == 1 ? (*targets)[0].name()
                                               : Counted(judged, "target")));
    }
    results_.inputs.push_back({.path = path});
    return absl::OkStatus();
  }

  absl::Status ReplayReproducer(const std::string& path,
                                const Reproducer& given) {
    const Property* property = FindFuzzedProperty(given.property);
    if (property == nullptr) {
      return Invalid(path, ": no property is named '", given.property, "'");
    }
    if (property->how_to_enable != nullptr &&
        TargetsOf(settings_.subjects, {property}).empty())
      return Invalid(path, ": ", property->how_to_enable);
    HLOFUZZ_ASSIGN_OR_RETURN(const auto subjects,
                             SubjectsFor(property, given.subject, path));
    bool has_run = false;
    for (const Subject* subject : subjects) {
      Reproducer saved = given;
      const Target target = {subject,
                             PropertyOn(*subject, *property, saved.test_case)};
      if (target.property == nullptr) continue;
      has_run = true;
      HLOFUZZ_RETURN_IF_ERROR(At(path, SetUpSubject(command_, *subject)));
      Sandbox* sandbox = &triage_.released();
      HLOFUZZ_RETURN_IF_ERROR(
          At(path + ": its module is invalid",
             sandbox->Validate(*target.subject, saved.test_case)));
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
    if (!has_run) return NoTarget(path);
    results_.inputs.push_back(
        {.path = path, .instructions = given.test_case.InstructionCount()});
    return absl::OkStatus();
  }

  absl::Status ReplayOn(Sandbox& sandbox, const Target& target,
                        const Reproducer& saved, const std::string& path) {
    Outcome outcome = sandbox.Run(target, saved.test_case);
    if (!IsSkip(outcome.status())) HLOFUZZ_RETURN_IF_ERROR(outcome.status());
    if (outcome.ok() && outcome.failure() == nullptr &&
        saved.IsOnDeviceOf(*target.subject) &&
        saved.NeedsOtherProcessor(*target.subject))
      outcome =
          Skip("it passes here, but was seen on a processor with ", saved.isa);
    const Failure* failure = outcome.failure();
    std::optional<Diagnosis> diagnosis;
    if (failure != nullptr)
      diagnosis =
          sandbox.Diagnose(settings_.known, target, saved.test_case, *failure);
    if (Interrupted()) return absl::CancelledError("interrupted");
    results_.AddCases(target, 1);
    CountOutcome(target, outcome);
    const std::string subject = target.subject->name();
    if (failure == nullptr && !outcome.Passes(saved.failure.rule)) {
      PrintLine(absl::StrFormat("skipped  %s on %s: %s\n", OneLine(path, 1000),
                                subject, OneLine(outcome.SkipReason())));
      return absl::OkStatus();
    }

    const std::string listed(FindAttribute(saved.other_lines, "defect"));
    if (!diagnosis && command_.overlay && subject == saved.subject)
      NoteFixed(listed);
    // An entry that doesn't count in this run isn't expected to fail as itself.
    const bool is_stale = recorder_.DefectNamed(listed) != nullptr &&
                          subject == saved.subject && !command_.overlay &&
                          (!diagnosis || diagnosis->id != listed);
    if (is_stale) results_.stale_known.push_back(listed);
    PrintLine(
        absl::StrFormat(
            "%-8s %s on %s%s\n", failure ? "fails" : "passes",
            OneLine(path, 1000), subject,
            !is_stale ? ""
            : diagnosis
                ? absl::StrCat(", but as ", diagnosis->id, " and not as ",
                               OneLine(listed))
                : ", but is listed as the known defect " + OneLine(listed) +
                      ". If that is fixed, move the file to regression/ and "
                      "drop its 'defect' line"),
        is_stale);
    if (diagnosis) Record({target, saved.test_case, *diagnosis}, path);
    return absl::OkStatus();
  }

  // Those that need the sanitizers are still on the list.
  void NoteFixed(const std::string& id) {
    if (const KnownDefect* defect = recorder_.DefectNamed(id))
      results_.fixed.push_back(*defect);
  }

  void Record(FailingCase failing, const std::string& path) {
    Finding* finding = recorder_.FindingNamed(failing.diagnosis.FindingId());
    if (finding == nullptr) {
      finding = &results_.findings.emplace_back(
          recorder_.Describe(std::move(failing)));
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
  Recorder recorder_;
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

}  // namespace

absl::Status Replay(Command& command) {
  command.terminal.style.shows_known = !command.flags.paths.empty();
  HLOFUZZ_RETURN_IF_ERROR(ReplayPaths(command));
  if (!command.terminal.style.is_verbose)
    command.terminal.PrintExercised(command.results);
  return command.flags.export_format.empty() ? absl::OkStatus()
                                             : ExportFindings(command);
}

}  // namespace hlofuzz
