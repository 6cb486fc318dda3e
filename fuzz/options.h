// A target's own flags. They start with two dashes, so libFuzzer ignores them.

#ifndef HLOFUZZ_FUZZ_OPTIONS_H_
#define HLOFUZZ_FUZZ_OPTIONS_H_

#include <string>
#include <vector>

#include "runner/worker.h"
#include "triage/diagnosis.h"

namespace hlofuzz {

struct FuzzOptions {
  // Null until a name has selected them.
  Target target = {};
  std::string known_folder;
  bool treat_known_as_new = false;
  bool mutates_bytes_only = false;

  // From 'hlofuzz fuzz'. With a folder, the first input of each failure is
  // saved there and the run goes on.
  std::string artifact_folder;
  std::string tally_file;
  // The ids of known defects, with commas. No input with their triggers is run.
  std::string avoided;
  // From 'hlofuzz corpus': every failing input is saved, known or not.
  bool saves_every_failure = false;

  // Jobs other than fuzzing: to answer a Sandbox, or to give each target its
  // name in a folder.
  bool serves = false;
  Limits limits;
  std::string link_folder;
  // Those of the passes instead of the others.
  bool links_passes = false;
};

absl::StatusOr<FuzzOptions> ReadFuzzOptions(
    const std::vector<std::string>& arguments,
    const std::vector<Target>& targets);

}  // namespace hlofuzz

#endif  // HLOFUZZ_FUZZ_OPTIONS_H_
