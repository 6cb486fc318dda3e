// A failing case as a file: HLO text under a header of comments. See
// docs/formats.md.

#ifndef HLOFUZZ_TRIAGE_REPRODUCER_H_
#define HLOFUZZ_TRIAGE_REPRODUCER_H_

#include <string>

#include "hlo/step.h"
#include "properties/property.h"

namespace hlofuzz {

inline constexpr int kReproducerVersion = 1;

struct Reproducer {
  std::string subject;
  std::string property;
  Failure failure = {};
  Case test_case = {};
  // The header's lines of other keys, such as those of a known defect.
  Attributes other_lines = {};
};

std::string WriteReproducer(const Reproducer& reproducer);

// The part of that which says what to run: the edits and the module.
std::string WriteCase(const Case& test_case);

// Gives NotFound if the text has no reproducer's header.
absl::StatusOr<Reproducer> ReadReproducer(absl::string_view text,
                                          absl::string_view source);

}  // namespace hlofuzz

#endif  // HLOFUZZ_TRIAGE_REPRODUCER_H_
