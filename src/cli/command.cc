#include "cli/command.h"

#include <filesystem>
#include <random>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/pass_flags.h"
#include "report/json.h"
#include "report/junit.h"
#include "report/markdown.h"
#include "report/saved_results.h"
#include "report/summary.h"
#include "runner/interrupt.h"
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
    if (name == "xla") return Invalid(kHowToGetXla);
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
  HLOFUZZ_ASSIGN_OR_RETURN(subjects,
                           SelectSubjects(settings.subjects, flags.subjects));
  HLOFUZZ_ASSIGN_OR_RETURN(fuzzed_properties,
                           SelectProperties(flags.property_globs));
  for (const Property* property : fuzzed_properties) {
    if (FindProperty(property->name) != nullptr) properties.push_back(property);
  }
  HLOFUZZ_RETURN_IF_ERROR(SelectPasses(*this));
  if (flags.corpus.empty()) flags.corpus = SharedFile("corpus");
  if (!IsFolder(flags.corpus)) {
    return Invalid(flags.corpus,
                   ": the corpus folder is missing; give it with --corpus");
  }
  HLOFUZZ_ASSIGN_OR_RETURN(settings.known,
                           LoadKnownDefects(fs::path(flags.corpus) / "known"));
  results.seed = flags.seed.value_or(std::random_device()());
  for (const Subject* subject : subjects) {
    results.subjects.emplace_back(subject->name(), subject->description());
  }
  if (flags.subjects.empty() && !HasXla()) {
    results.warnings.push_back(
        absl::StrCat("XLA was not tested: ", kHowToGetXla));
  }
  return absl::OkStatus();
}

Plan Command::NewPlan() const {
  return {.targets = TargetsOf(subjects, properties),
          .seed = results.seed,
          .shard = results.shard};
}

absl::StatusOr<std::vector<Target>> Command::SelectFuzzTargets(
    const std::vector<std::string>& globs) const {
  std::vector<Target> all = TargetsOf(subjects, fuzzed_properties);
  // Only hlofuzz itself runs the user's command.
  std::erase_if(all, [](const Target& target) {
    return target.property == FindProperty("pass-command");
  });
  const auto matches = [](const std::string& glob, const Target& target) {
    return MatchesGlob(glob, target.property->name) ||
           MatchesGlob(glob, target.name());
  };
  for (const std::string& glob : globs) {
    if (std::ranges::any_of(all, [&](auto& t) { return matches(glob, t); })) {
      continue;
    }
    return Invalid("no target of the selected subjects matches '", glob,
                   "'; 'list' shows them");
  }
  std::vector<Target> selected = all;
  std::erase_if(selected, [&](const Target& target) {
    return !globs.empty() && std::ranges::none_of(globs, [&](auto& g) {
      return matches(g, target);
    });
  });
  if (selected.empty()) return Invalid(kNoTargets);
  return selected;
}

InputFolder Command::Seeds() const {
  return InputFolder(fs::path(flags.corpus) / "seeds");
}

Fuzzers Command::NewFuzzers() const {
  if (overlay) {
    return {overlay->FuzzersFolder(), still_known->path(),
            [this] { return overlay->BuildFuzzers(settings.jobs); }};
  }
  return {flags.fuzzers, fs::absolute(flags.corpus) / "known"};
}

void Command::AnnounceSubjects() {
  std::vector<std::string> names;
  for (const auto& [name, description] : results.subjects) {
    names.push_back(absl::StrCat(name, " (", description, ")"));
  }
  terminal.Print(absl::StrCat("Testing ", absl::StrJoin(names, " and "),
                              " with seed ", results.seed, ".\n"));
}

void Command::AddInput(InputResult input) {
  terminal.OnInput(input);
  results.inputs.push_back(std::move(input));
}

void Command::AddUnread(const std::string& path, const absl::Status& why) {
  using enum InputResult::Status;
  AddInput({path, absl::IsNotFound(why) ? kSkipped : kRejected, 0,
            std::string(why.message())});
}

bool Command::HasXla() const {
  return std::ranges::count(settings.subjects, "xla", &Subject::name) > 0;
}

bool Command::MustStop() const {
  return Interrupted() || settings.FailedFast(results);
}

bool Command::NamesPasses() const {
  return !pipeline_passes.empty() ||
         (!flags.property_globs.empty() &&
          std::ranges::any_of(properties, &Property::tests_passes));
}

void Command::DropPassesUnlessNamed() {
  const bool is_patched =
      overlay &&
      std::ranges::count(overlay->edited(), "pass", Overlay::ComponentOf) > 0;
  if (NamesPasses() || is_patched) return;
  std::erase_if(properties, std::mem_fn(&Property::tests_passes));
  std::erase_if(fuzzed_properties, std::mem_fn(&Property::tests_passes));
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
  for (const std::string& pass : flags.passes)
    words.insert(words.end(), {"--passes", pass});
  if (settings.treat_known_as_new) words.emplace_back("--no-known");
  return words;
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
    const absl::Status saved = WriteFileAtomically(
        fs::path(settings.out_folder) / ResultsFileName(results.shard),
        WriteJson(results));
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
  if (!is_merged) WarnOfIdlePasses(*this);
  terminal.PrintVerdict(results);
  for (Finding& finding : results.findings)
    finding = terminal.WithReplayFlags(std::move(finding));
  results.was_interrupted |= Interrupted();
  // A mistake in the flags must not replace the results of an earlier run.
  flags.saves_results &= !has_failed || results.cases > 0;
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
  if (results.new_findings() > 0 || !results.stale_known.empty()) {
    return kNewFinding;
  }
  if (Interrupted()) return kInterruptedStatus;
  if (results.cases == 0 && !is_merged) terminal.PrintError(kNothingChecked);
  return problems.empty() ? kNothingNew : kBadUsageOrInput;
}

}  // namespace hlofuzz
