// A failing case as a file: a module or a document under a header of comments.
// See docs/formats.md.

#ifndef HLOFUZZ_TRIAGE_REPRODUCER_H_
#define HLOFUZZ_TRIAGE_REPRODUCER_H_

#include <string>

#include "hlo/step.h"
#include "properties/property.h"

namespace hlofuzz {

// A module is still written as version 1, which every release reads.
inline constexpr int kReproducerVersion = 2;

struct Reproducer {
  std::string subject;
  std::string property;
  Failure failure = {};
  Case test_case = {};
  // The header's lines of other keys, such as those of a known defect.
  Attributes other_lines = {};
  // The subject as released doesn't show the failure, or not every time.
  bool needs_sanitizers = false;
  bool is_unreduced = false;
  // The version of the subject on which it was found.
  std::string release = {};
  // Where that has them.
  std::string device = {};
  std::string isa = {};

  // Says that it was found on this one.
  void SetSubject(const Subject& found_on);
  bool IsOnDeviceOf(const Subject& other) const;
  // Machine code for another instruction set may well be right.
  bool NeedsOtherProcessor(const Subject& other) const;
};

std::string WriteReproducer(const Reproducer& reproducer);

// The part of that which says what to run: the edits and the module, or the
// document.
std::string WriteCase(const Case& test_case);

// Gives NotFound if the text has no reproducer's header.
absl::StatusOr<Reproducer> ReadReproducer(absl::string_view text,
                                          absl::string_view source);

}  // namespace hlofuzz

#endif  // HLOFUZZ_TRIAGE_REPRODUCER_H_
