// Makes an entry of a finding, so that later runs take it as known.

#ifndef HLOFUZZ_TRIAGE_ACCEPT_H_
#define HLOFUZZ_TRIAGE_ACCEPT_H_

#include "triage/diagnosis.h"

namespace hlofuzz {

// `run` may be null, if the case cannot be run here. Then the trigger is the
// narrowest one that the case has; otherwise, the narrowest without which it
// passes. The entry has no path, and its id may be taken.
absl::StatusOr<KnownDefect> EntryFor(const Target& target, Reproducer finding,
                                     const CaseRunner& run);

// Whether two entries explain the same failures.
bool IsSameEntry(const KnownDefect& a, const KnownDefect& b);

}  // namespace hlofuzz

#endif  // HLOFUZZ_TRIAGE_ACCEPT_H_
