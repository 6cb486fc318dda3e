#ifndef HLOFUZZ_TRIAGE_KNOWN_H_
#define HLOFUZZ_TRIAGE_KNOWN_H_

#include <string>
#include <vector>

#include "triage/reproducer.h"
#include "triage/triggers.h"

namespace hlofuzz {

struct Symptom {
  std::string property_glob;
  std::string rule;
  std::string site;  // Empty for any. A * is any first word, or any end.
};

// An entry of corpus/known/.
struct KnownDefect {
  std::string id;
  std::string summary;
  const Trigger* trigger = nullptr;
  std::vector<Symptom> symptoms;
  std::string path;
  Reproducer reproducer;
  Names trigger_names = {};

  bool HasSymptom(absl::string_view subject, absl::string_view property,
                  const Failure& failure) const;
  // Nothing if the case doesn't have the trigger.
  std::optional<Case> WithoutTrigger(const Case& test_case) const;
};

// Reads the folder's .hlo files, in order of name.
absl::StatusOr<std::vector<KnownDefect>> LoadKnownDefects(
    const std::string& folder);

}  // namespace hlofuzz

#endif  // HLOFUZZ_TRIAGE_KNOWN_H_
