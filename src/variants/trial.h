// Runs the harness on a variant of itself that has a fault.

#ifndef HLOFUZZ_VARIANTS_TRIAL_H_
#define HLOFUZZ_VARIANTS_TRIAL_H_

#include <string>
#include <vector>

#include "triage/known.h"
#include "variants/faults.h"

namespace hlofuzz {

struct Trial {
  enum class Verdict { kCaught, kSurvived, kEquivalent, kUnbuildable };

  Fault fault;
  Verdict verdict = Verdict::kSurvived;
  // Of the first new finding.
  std::string property = {};
  std::string rule = {};
  // A known defect that has the same symptom.
  std::string looks_like = {};
  int64_t cases = 0;
  // From the program's start to its end, so with the reduction.
  double seconds = 0;
  std::string note = {};
};

const char* NameOf(Trial::Verdict verdict);

// `command` is a "run" of the variant, without --out and --json. The fault is
// caught if that exits with 1, for a finding on the fault's own subject.
absl::StatusOr<Trial> RunTrial(Fault fault, std::vector<std::string> command,
                               absl::Span<const KnownDefect> known);

}  // namespace hlofuzz

#endif  // HLOFUZZ_VARIANTS_TRIAL_H_
