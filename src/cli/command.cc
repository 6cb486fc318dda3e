#include "cli/command.h"

#include <filesystem>
#include <random>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "cli/component_options.h"
#include "cli/external_subjects.h"
#include "cli/known_list.h"
#include "properties/memory/plan.h"
#include "report/json.h"
#include "report/junit.h"
#include "report/markdown.h"
#include "report/saved_results.h"
#include "report/summary.h"
#include "subject/origin.h"
#include "triage/own_readers.h"

namespace hlofuzz {
namespace {

namespace fs = std::filesystem;

absl::StatusOr<std::vector<const Subject*>> SelectSubjects(
    const std::vector<const Subject*>& available,
    const std::vector<std::string>& names) {
  std::vector<std::string> choices;
  std::vector<const Subject*> selected;
  for (const Subject* subject : available) {
    choices.push_back(subject->name());
    if (names.empty() || std::ranges::count(names, subject->name())) {
      selected.push_back(subject);
    }
  }
  for (const std::string& name : names) {
    if (std::ranges::count(choices, name)) continue;
    if (const char* how = HowToGetSubject(name)) return Invalid(how);
    return Invalid("no subject is named '", name,
                   "'; there are: ", absl::StrJoin(choices, ", "));
  }
  return selected;
}

absl::StatusOr<std::vector<const Property*>> SelectProperties(
    const std::vector<std::string>& globs) {
  std::vector<const Property*> selected = AllFuzzedProperties();
  for (const std::string& glob : globs) {
    if (std::ranges::none_of(
            selected, [&](auto* p) { return MatchesGlob(glob, p->name); })) {
      std::vector<std::string> names;
      for (const Property* property : selected)
        names.emplace_back(property->name);
      return Invalid("no property matches '", glob, "'; did you mean '",
                     Nearest(glob, names),
                     "'? 'list' shows them, and 'schedule-*' selects a family");
    }
  }
  std::erase_if(selected, [&](const Property* property) {
    return !globs.empty() &&
           std::ranges::none_of(globs, [&](const std::string& glob) {
             return MatchesGlob(glob, property->name);
           });
  });
  return selected;
}

// A program built on hlofuzz may register a name that is taken.
absl::Status CheckNamesDiffer(const std::vector<const Subject*>& subjects) {
  std::set<std::string> names;
  for (const Subject* subject : subjects) {
    if (!names.insert(subject->name()).second)
      return Invalid("two subjects are named ", subject->name());
  }
  names.clear();
  for (const Property* property : AllFuzzedProperties()) {
    if (!names.insert(property->name).second)
      return Invalid("two properties are named ", property->name);
  }
  return absl::OkStatus();
}

// A case that failed under these limits may pass under the usual ones.
void AddReplayFlagsOf(Command& command) {
  const Limits &limits = command.settings.limits, usual;
  if (limits.time != usual.time)
    command.terminal.AddReplayFlag("--case-timeout",
                                   absl::FormatDuration(limits.time));
  if (limits.memory_bytes != usual.memory_bytes)
    command.terminal.AddReplayFlag("--memory-limit",
                                   absl::StrCat(limits.memory_bytes >> 20));
  if (!command.flags.fuzzers.empty())
    command.terminal.AddReplayFlag("--fuzzers", command.flags.fuzzers);
}

// As opposed to one in a module that hlofuzz has edited.
bool HasKnownDefectInProgram(const Results& results) {
  return std::ranges::any_of(results.findings, [](const Finding& finding) {
    const Property* property = FindProperty(finding.reproducer.property);
    return property != nullptr && property->owner().is_always_checked;
  });
}

std::string WarningOfNoXla() {
  return absl::StrCat("XLA was not tested: ", kHowToGetXla);
}

std::string ErrorTextOf(const absl::Status& failure) {
  return absl::StrCat(
      absl::IsInternal(failure) ? "a fault of the harness: " : "",
      failure.message());
}

ExitStatus ExitStatusOf(const absl::Status& failure) {
  return absl::IsInternal(failure) ? kHarnessFault : kBadUsageOrInput;
}

}  // namespace

absl::Status Command::Prepare() {
  HLOFUZZ_RETURN_IF_ERROR(CheckNamesDiffer(settings.subjects));
  HLOFUZZ_RETURN_IF_ERROR(AddExternalSubjects(*this));
  HLOFUZZ_ASSIGN_OR_RETURN(fuzzed_properties,
                           SelectProperties(flags.property_globs));
  HLOFUZZ_RETURN_IF_ERROR(ApplyComponentOptions(*this));
  HLOFUZZ_ASSIGN_OR_RETURN(subjects,
                           SelectSubjects(settings.subjects, flags.subjects));
  // Only a file can select it.
  settings.subjects.push_back(&DumpSubject());
  if (!flags.corpus.empty()) terminal.AddReplayFlag("--corpus", flags.corpus);
  if (flags.corpus.empty()) flags.corpus = SharedFile("corpus");
  if (!IsFolder(flags.corpus)) {
    return Invalid(flags.corpus,
                   ": the corpus folder is missing; give it with --corpus");
  }
  HLOFUZZ_RETURN_IF_ERROR(LoadKnown(*this));
  AddReplayFlagsOf(*this);
  results.seed = flags.seed.value_or(std::random_device()());
  for (const Subject* subject : subjects) {
    results.subjects.emplace_back(subject->name(), subject->description());
  }
  if (flags.subjects.empty() && !HasXla())
    results.warnings.push_back(WarningOfNoXla());
  return absl::OkStatus();
}

Plan Command::NewPlan() const {
  return {.targets = TargetsOf(subjects, properties),
          .seed = results.seed,
          .shard = results.shard};
}

InputFolder Command::Seeds() const {
  return InputFolder(fs::path(flags.corpus) / "seeds");
}

Fuzzers Command::NewFuzzers() const {
  const std::string known =
      still_known ? still_known->path() : fs::absolute(flags.corpus) / "known";
  if (!overlay) return {flags.fuzzers, known};
  return {overlay->FuzzersFolder(), known,
          [this] { return overlay->BuildFuzzers(settings.jobs); }};
}

void Command::AnnounceSubjects() {
  std::vector<std::string> names;
  for (const auto& [name, description] : results.subjects) {
    const std::string version = FindSubject(subjects, name)->version();
    names.push_back(terminal.style.is_verbose || overlay
                        ? absl::StrCat(name, " (", description, ")")
                        : absl::StrCat(FamilyOf(name),
                                       version.empty() ? "" : " ", version));
  }
  std::string line = "Testing ";
  for (size_t i = 0; i < names.size(); ++i)
    absl::StrAppend(&line,
                    i == 0                 ? ""
                    : i + 1 < names.size() ? ", "
                                           : " and ",
                    names[i]);
  absl::StrAppend(&line, " with seed ", results.seed, ".");
  terminal.Print(terminal.style.is_verbose ? line + "\n" : Wrapped(line));
}

void Command::AddInput(InputResult input) {
  terminal.OnInput(input, std::ranges::count(flags.paths, input.path) > 0);
  results.inputs.push_back(std::move(input));
}

void Command::AddUnread(const std::string& path, const absl::Status& why) {
  using enum InputResult::Status;
  AddInput({path, absl::IsNotFound(why) ? kSkipped : kRejected, 0,
            std::string(why.message())});
}

const Subject* Command::xla() const {
  const auto found = std::ranges::find_if(
      settings.subjects,
      [](const Subject* subject) { return Offers<XlaLibrary>(*subject); });
  return found == settings.subjects.end() ? nullptr : *found;
}

bool Command::MustStop() const {
  return Interrupted() || settings.FailedFast(results);
}

bool Command::Names(const Component& component) const {
  return std::ranges::count(selection.asked_for, &component) > 0 ||
         (!flags.property_globs.empty() &&
          std::ranges::count(properties, &component,
                             &Property::registered_with) > 0);
}

void Command::DropCostlyUnlessNamed() {
  for (const Component* component : AllComponents()) {
    if (!component->is_costly() || Names(*component) ||
        (overlay && overlay->Patches(*component)))
      continue;
    const auto is_own = [&](const Property* property) {
      return &property->owner() == component;
    };
    std::erase_if(fuzzed_properties, is_own);
    if (!component->is_always_checked) std::erase_if(properties, is_own);
  }
}

absl::Status Command::CheckHasVariants() const {
  std::error_code error;
  if (fs::equivalent("/proc/self/exe", Variants::BaseProgram(), error))
    return absl::OkStatus();
  return Invalid(
      "only bin/hlofuzz in its build folder can compile other copies of source "
      "files");
}

std::vector<std::string> Command::RunCommandOf(
    const std::string& program, absl::Duration default_time) const {
  std::vector<std::string> words = {
      program,          "run",
      "--corpus",       flags.corpus,
      "--seed",         absl::StrCat(results.seed),
      "--jobs",         absl::StrCat(settings.jobs),
      "--case-timeout", absl::FormatDuration(settings.limits.time),
      "--memory-limit", absl::StrCat(settings.limits.memory_bytes >> 20)};
  if (flags.cases)
    words.insert(words.end(), {"--cases", absl::StrCat(*flags.cases)});
  if (flags.time || !flags.cases) {
    words.insert(
        words.end(),
        {"--time", absl::FormatDuration(flags.time.value_or(default_time))});
  }
  for (const std::string& glob : flags.property_globs)
    words.insert(words.end(), {"--property", glob});
  for (const auto& [flag, values] : flags.options) {
    for (const std::string& value : values)
      words.insert(words.end(), {flag, value});
  }
  if (!flags.known.empty()) words.insert(words.end(), {"--known", flags.known});
  if (settings.treat_known_as_new) words.emplace_back("--no-known");
  if (terminal.style.is_verbose) words.emplace_back("--verbose");
  if (terminal.style.is_quiet || terminal.style.leaves_standard_output)
    words.emplace_back("--quiet");
  return words;
}

void Command::NoteTested(absl::Span<const std::string> names) {
  const auto is_external = [&](const std::string& name) {
    const Subject* subject = FindSubject(settings.subjects, name);
    return subject != nullptr && Offers<External>(*subject);
  };
  if (!names.empty() && std::ranges::all_of(names, is_external))
    std::erase(results.warnings, WarningOfNoXla());
}

int Command::Fail(const absl::Status& status) {
  if (absl::IsCancelled(status)) return kInterruptedStatus;
  terminal.PrintError(ErrorTextOf(status));
  return ExitStatusOf(status);
}

bool Command::WriteReports() {
  const size_t errors_before = results.errors.size();
  // Scripts may take the folder for a sign that something was found.
  if (flags.saves_results &&
      (IsFolder(settings.out_folder) || results.shard.count > 1 ||
       !results.merged.empty())) {
    const std::string path =
        fs::path(settings.out_folder) / ResultsFileName(results.shard);
    const absl::Status saved = WriteFileAtomically(path, WriteJson(results));
    if (std::error_code absent; saved.ok() && results.cases > 0)
      fs::remove(path + ".previous", absent);
    // Whoever didn't ask for a folder may be working in a read-only one.
    if (!saved.ok() && settings.out_folder == kDefaultOut) {
      terminal.PrintError(absl::StrCat("warning: ", saved.message()));
    } else if (!saved.ok()) {
      results.errors.emplace_back(saved.message());
    }
  }
  const auto write = [&](const std::string& path, auto content) {
    if (path.empty()) return;
    const absl::Status written = WriteFileAtomically(path, content());
    if (!written.ok()) results.errors.emplace_back(written.message());
  };
  write(flags.json, [&] { return WriteJson(results); });
  write(flags.junit, [&] { return WriteJunit(terminal.program(), results); });
  write(flags.markdown,
        [&] { return WriteMarkdown(terminal.program(), results); });
  return results.errors.size() == errors_before;
}

int Command::Finish(const absl::Status& status) {
  const bool is_merged = !results.merged.empty();
  const bool has_failed = !status.ok() && !absl::IsCancelled(status);
  if (!is_merged) AddComponentWarnings(*this);
  std::vector<std::string> tested;
  for (const auto& [names, cases] : results.cases_by_property_and_subject)
    tested.push_back(names.second);
  NoteTested(tested);
  terminal.PrintVerdict(results);
  for (Finding& finding : results.findings)
    finding = terminal.WithReplayFlags(std::move(finding));
  results.was_interrupted |= Interrupted();
  if (has_failed) results.errors.push_back(ErrorTextOf(status));
  const bool was_written = WriteReports();
  const std::vector<std::string> problems = ProblemsOf(results);
  // Of its own problems, a run has shown all but these as they came.
  for (const std::string& error : is_merged ? problems : results.errors)
    terminal.PrintError(error);
  if (has_failed) return ExitStatusOf(status);
  if (is_merged && !flags.is_strict)
    return was_written ? kNothingNew : kBadUsageOrInput;
  if (!results.errors.empty()) return kBadUsageOrInput;
  if (results.new_findings() > 0 || !results.stale_known.empty() ||
      (flags.fails_on_known && HasKnownDefectInProgram(results))) {
    return kNewFinding;
  }
  if (Interrupted()) return kInterruptedStatus;
  if (results.JudgedCases() == 0 && !is_merged)
    terminal.PrintError(kNothingChecked);
  return problems.empty() ? kNothingNew : kBadUsageOrInput;
}

}  // namespace hlofuzz
