// A target's own flags. They start with two dashes, so libFuzzer ignores them.

#ifndef HLOFUZZ_FUZZ_OPTIONS_H_
#define HLOFUZZ_FUZZ_OPTIONS_H_

#include <string>
#include <vector>

#include "runner/process/worker.h"
#include "triage/diagnosis.h"

namespace hlofuzz {

struct FuzzOptions {
  // Null until a name has selected them.
  Target target = {};
  std::string known_folder;
  bool treat_known_as_new = false;
  bool mutates_bytes_only = false;
  // For benchmarks: the subject only loads each case, and nothing is judged.
  bool is_bare = false;

  // From 'hlofuzz fuzz'. With a folder, the first input of each failure is
  // saved there and the run goes on.
  std::string artifact_folder;
  std::string counters_file;
  // With an overlay: the program that has none.
  std::string released_program;
  // The ids of known defects, with commas. No input with their triggers is run.
  std::string avoided;
  // libFuzzer's own limit doesn't count while it reads the corpus.
  absl::Duration time = absl::InfiniteDuration();
  // From 'hlofuzz corpus': every failing input is saved, known or not.
  bool saves_every_failure = false;

  // Jobs other than fuzzing: to answer a Sandbox, or to give each target its
  // name in a folder.
  bool serves = false;
  Limits limits;
  std::string link_folder;
  // Those of the components that have a program of their own, instead of the
  // others.
  bool links_passes = false;
  // If set, the targets of this program alone are linked.
  std::string linked_program = {};
};

absl::StatusOr<FuzzOptions> ReadFuzzOptions(
    const std::vector<std::string>& arguments,
    const std::vector<Target>& targets);

}  // namespace hlofuzz

#endif  // HLOFUZZ_FUZZ_OPTIONS_H_
