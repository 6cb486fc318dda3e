// Small faults, seeded mechanically into copies of source files.

#ifndef HLOFUZZ_VARIANTS_FAULTS_H_
#define HLOFUZZ_VARIANTS_FAULTS_H_

#include <string>
#include <vector>

#include "variants/sources.h"

namespace hlofuzz {

struct Fault {
  // Such as "hlo_schedule-drop-check-1a2b". It lasts until its own line
  // changes.
  std::string id;
  std::string kind;
  int line;
  // The first line of what it changes.
  std::string code;
  SourceFile faulty;
};

// One fault at each place of the file that has room for any. Where several
// kinds fit a place, a hash of its text chooses. Some won't compile.
std::vector<Fault> SeedFaults(const SourceFile& source);

// The set that is scored: all those of XLA's files, a quarter of native's, and
// the mistakes that trackers are known for.
absl::StatusOr<std::vector<Fault>> ScoredFaults(const std::string& subject);

}  // namespace hlofuzz

#endif  // HLOFUZZ_VARIANTS_FAULTS_H_
