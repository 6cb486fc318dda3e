#include "triage/known.h"

#include <algorithm>
#include <cstdlib>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/files.h"
#include "base/text.h"
#include "hlo/text/scanner.h"
#include "properties/deaths.h"

namespace hlofuzz {
namespace {

// No glob, since a site is often a piece of C++.
bool MatchesSite(absl::string_view listed, absl::string_view site) {
  if (absl::ConsumePrefix(&listed, "* "))
    site.remove_prefix(site.find(' ') + 1);
  return listed.empty() || listed == site ||
         (absl::ConsumeSuffix(&listed, "*") && absl::StartsWith(site, listed));
}

// So that 0.10.2 comes after 0.9.0. What follows a number, as "rc1", is left
// out.
std::vector<int64_t> NumbersOfRelease(absl::string_view release) {
  std::vector<int64_t> numbers;
  for (absl::string_view part : absl::StrSplit(release, '.'))
    numbers.push_back(std::strtoll(std::string(part).c_str(), nullptr, 10));
  return numbers;
}

std::vector<int64_t> NewestOf(const std::vector<std::string>& releases) {
  std::vector<int64_t> newest;
  for (const std::string& release : releases)
    newest = std::max(newest, NumbersOfRelease(release));
  return newest;
}

absl::Status ReadEntry(KnownDefect& defect) {
  const Attributes& lines = defect.reproducer.other_lines;
  defect.id = std::string(FindAttribute(lines, "defect"));
  defect.summary = std::string(FindAttribute(lines, "summary"));
  defect.releases = absl::StrSplit(FindAttribute(lines, "releases"),
                                   absl::ByAnyChar(" ,"), absl::SkipEmpty());
  defect.absent_from = absl::StrSplit(FindAttribute(lines, "not-in"),
                                      absl::ByAnyChar(" ,"), absl::SkipEmpty());
  // The id names the files of findings.
  if (defect.id.empty() || Scanner(defect.id).Word() != defect.id) {
    return Invalid("needs a '// defect:' line with a one-word id");
  }
  Names& names = defect.trigger_names =
      absl::StrSplit(FindAttribute(lines, "trigger"), ' ', absl::SkipEmpty());
  const std::string trigger = names.empty() ? "" : names[0];
  for (const Trigger& candidate : AllTriggers()) {
    if (trigger == candidate.name) defect.trigger = &candidate;
  }
  if (defect.trigger == nullptr) {
    return Invalid("no trigger is named '", trigger, "'");
  }
  names.erase(names.begin());
  if (names.empty() != (defect.trigger->remove_named == nullptr)) {
    return Invalid("the trigger '", trigger, "' takes ",
                   names.empty() ? "a list of" : "no", " names");
  }
  if (defect.trigger->check_names != nullptr)
    HLOFUZZ_RETURN_IF_ERROR(defect.trigger->check_names(names));
  for (const auto& [key, value] : lines) {
    if (key != "symptom") continue;
    std::vector<std::string> parts =
        absl::StrSplit(value, absl::MaxSplits(' ', 2));
    if (parts.size() < 2) return Invalid("a symptom is 'PROPERTY RULE [SITE]'");
    parts.resize(3);
    defect.symptoms.push_back({parts[0], parts[1], parts[2]});
  }
  if (defect.symptoms.empty()) return Invalid("needs a '// symptom:' line");
  return absl::OkStatus();
}

}  // namespace

bool KnownDefect::WasLiveBefore(const Subject& subject) const {
  const std::vector<int64_t> failing = NewestOf(releases);
  return reproducer.IsOnDeviceOf(subject) &&
         !reproducer.NeedsOtherProcessor(subject) &&
         NewestOf(absent_from) < failing &&
         failing < NumbersOfRelease(subject.version());
}

bool KnownDefect::MayShowIn(absl::string_view subject,
                            absl::string_view property) const {
  return subject == reproducer.subject &&
         std::ranges::any_of(symptoms, [&](const Symptom& symptom) {
           return MatchesGlob(symptom.property_glob, property);
         });
}

bool KnownDefect::HasSymptom(absl::string_view subject,
                             absl::string_view property,
                             const Failure& failure) const {
  return subject == reproducer.subject &&
         std::ranges::any_of(symptoms, [&](const Symptom& symptom) {
           return symptom.rule == failure.rule &&
                  MatchesSite(symptom.site, failure.site) &&
                  MatchesGlob(symptom.property_glob, property);
         });
}

bool KnownDefect::CorruptsMemory() const {
  return std::ranges::any_of(symptoms, [](const Symptom& symptom) {
    return absl::StrContains(symptom.site, kBadAccess);
  });
}

std::optional<Case> KnownDefect::WithoutTrigger(const Case& test_case) const {
  return trigger->remove_named ? trigger->remove_named(test_case, trigger_names)
                               : trigger->remove(test_case);
}

absl::StatusOr<KnownDefect> KnownDefectOf(Reproducer reproducer,
                                          std::string path) {
  KnownDefect defect = {.path = std::move(path),
                        .reproducer = std::move(reproducer)};
  HLOFUZZ_RETURN_IF_ERROR(At(defect.path, ReadEntry(defect)));
  return defect;
}

absl::StatusOr<std::vector<KnownDefect>> LoadKnownDefects(
    const std::string& folder) {
  std::vector<KnownDefect> defects;
  if (!IsFolder(folder)) return defects;
  HLOFUZZ_ASSIGN_OR_RETURN(const auto paths, ListFiles(folder));
  std::error_code absent;
  const bool is_builtin =
      std::filesystem::equivalent(folder, SharedFile("corpus/known"), absent);
  for (const std::string& path : paths) {
    if (!absl::EndsWith(path, ".hlo")) continue;
    HLOFUZZ_ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
    HLOFUZZ_ASSIGN_OR_RETURN(Reproducer reproducer, ReadReproducer(text, path));
    HLOFUZZ_ASSIGN_OR_RETURN(KnownDefect defect,
                             KnownDefectOf(std::move(reproducer), path));
    defect.is_builtin = is_builtin;
    if (std::ranges::count(defects, defect.id, &KnownDefect::id) > 0) {
      return Invalid(path, ": another entry is also '", defect.id, "'");
    }
    defects.push_back(std::move(defect));
  }
  return defects;
}

}  // namespace hlofuzz
