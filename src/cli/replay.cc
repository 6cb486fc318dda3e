#include <filesystem>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/command.h"
#include "runner/artifacts.h"
#include "runner/interrupt.h"
#include "triage/own_readers.h"

namespace hlofuzz {
namespace {

namespace fs = std::filesystem;

// libFuzzer names the inputs of a corpus by their SHA-1.
bool IsNamedAsRawInput(const std::string& name) {
  return IsWrittenByLibFuzzer(name) ||
         (name.size() == 40 && std::ranges::all_of(name, absl::ascii_isxdigit));
}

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
    // An input of the reproducers' own fuzzer looks like one.
    const std::optional<Place> place = PlaceOfRawInput(path);
    if (place) return ReplayRawInput(path, text, *place, was_named);
    const absl::StatusOr<Reproducer> saved = ReadReproducer(text, path);
    if (saved.ok()) return ReplayReproducer(path, *saved);
    const bool is_raw = IsNamedAsRawInput(fs::path(path).filename()) ||
                        (was_named && absl::IsNotFound(saved.status()) &&
                         command_.fuzzed_properties.size() == 1);
    return is_raw ? ReplayRawInput(path, text, {}, true) : saved.status();
  }

  // Seeds are too many for a line each.
  void PrintPassingSeeds() {
    for (const auto& [folder, count] : std::exchange(passing_seeds_, {})) {
      command_.terminal.Print(absl::StrFormat(
          "passes   %s: %s\n", OneLine(folder, 1000), Counted(count, "input")));
    }
  }

 private:
  // What a raw input's path says about it.
  struct Place {
    const Property* property = nullptr;
    std::string subject;
    bool is_seed = false;
  };

  std::optional<Place> PlaceOfRawInput(const fs::path& path) const {
    if (path.extension() == ".hlo") return std::nullopt;
    const fs::path folder = fs::absolute(path).lexically_normal().parent_path();
    const std::string inner = folder.filename();
    if (const Property* property = FindFuzzedProperty(inner)) {
      return Place{property, "", true};
    }
    if (const Property* property =
            FindFuzzedProperty(folder.parent_path().filename().string())) {
      return Place{property, inner, true};
    }
    for (const Target& target :
         TargetsOf(settings_.subjects, AllFuzzedProperties())) {
      if (inner != target.name()) continue;
      return Place{target.property, target.subject->name()};
    }
    return std::nullopt;
  }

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
                              const Place& place, bool was_named) {
    const bool is_seed = place.is_seed && !was_named;
    // A seed is known to be harmless only to its own subject.
    if (is_seed && !place.subject.empty() &&
        std::ranges::count(command_.subjects, place.subject, &Subject::name) ==
            0) {
      return absl::OkStatus();
    }
    absl::StatusOr<std::vector<Target>> targets =
        TargetsFor(place.property, place.subject, path);
    if (!targets.ok()) return is_seed ? absl::OkStatus() : targets.status();
    bool passes = true;
    for (const Target& target : *targets) {
      if (is_seed && !place.subject.empty() &&
          target.subject->name() != place.subject) {
        continue;
      }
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
        if (command_.flags.paths.empty() && !fuzzers_.WereBuilt()) {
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
    const bool is_stale = !listed.empty() && subject == saved.subject &&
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

  void Record(Suspect suspect, const std::string& path) {
    Finding* finding = ledger_.FindingNamed(suspect.diagnosis.id);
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

}  // namespace

absl::Status Replay(Command& command) {
  std::vector<std::string> paths = command.flags.paths;
  if (paths.empty()) paths.push_back(command.flags.corpus);
  Replayer replayer(command);
  for (const std::string& path : paths) {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto files, ListFiles(path));
    for (const std::string& file : files) {
      if (command.MustStop()) return absl::OkStatus();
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

}  // namespace hlofuzz
