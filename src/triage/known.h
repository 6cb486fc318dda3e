#ifndef HLOFUZZ_TRIAGE_KNOWN_H_
#define HLOFUZZ_TRIAGE_KNOWN_H_

#include <algorithm>
#include <string>
#include <vector>

#include "properties/triggers.h"
#include "triage/reproducer.h"

namespace hlofuzz {

struct Symptom {
  std::string property_glob;
  std::string rule;
  std::string site;  // Empty for any. A * is any first word, or any end.

  bool operator==(const Symptom&) const = default;
};

// An entry of corpus/known/, or of the user's folder.
struct KnownDefect {
  std::string id;
  std::string summary;
  const Trigger* trigger = nullptr;
  std::vector<Symptom> symptoms;
  std::string path;
  Reproducer reproducer;
  Names trigger_names = {};
  // Those of its subject on which it was seen to fail. None stands for all.
  std::vector<std::string> releases = {};
  // It comes with hlofuzz.
  bool is_builtin = false;
  // Those on which it was seen to pass.
  std::vector<std::string> absent_from = {};

  // If not, it goes by its symptoms alone.
  bool has_trigger() const {
    return absl::string_view(trigger->name) != kNoTrigger;
  }
  bool IsListedFor(const Subject& subject) const {
    return reproducer.IsOnDeviceOf(subject) &&
           (releases.empty() ||
            std::ranges::count(releases, subject.version()) > 0);
  }
  bool IsAbsentFrom(const Subject& subject) const {
    return reproducer.IsOnDeviceOf(subject) &&
           !reproducer.NeedsOtherProcessor(subject) &&
           std::ranges::count(absent_from, subject.version()) > 0;
  }

  // It fails on the newest release that it was tried on, and `subject` is
  // newer.
  bool WasLiveBefore(const Subject& subject) const;

  bool MayShowIn(absl::string_view subject, absl::string_view property) const;
  bool HasSymptom(absl::string_view subject, absl::string_view property,
                  const Failure& failure) const;
  // Then what it does to one case varies with what the heap happens to hold.
  bool CorruptsMemory() const;
  // Nothing if the case doesn't have the trigger.
  std::optional<Case> WithoutTrigger(const Case& test_case) const;
};

// From a reproducer that has an entry's header lines.
absl::StatusOr<KnownDefect> KnownDefectOf(Reproducer reproducer,
                                          std::string path);

// Reads the folder's .hlo files, in order of name.
absl::StatusOr<std::vector<KnownDefect>> LoadKnownDefects(
    const std::string& folder);

}  // namespace hlofuzz

#endif  // HLOFUZZ_TRIAGE_KNOWN_H_
