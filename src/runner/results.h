// What a command did and found, for the reports.

#ifndef HLOFUZZ_RUNNER_RESULTS_H_
#define HLOFUZZ_RUNNER_RESULTS_H_

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/time/clock.h"
#include "properties/passes.h"
#include "runner/shard.h"
#include "triage/known.h"
#include "triage/reproducer.h"

namespace hlofuzz {

struct Finding {
  std::string id;
  bool is_new = true;
  std::string summary;  // Of the listed defect that explains it, if any.
  Reproducer reproducer;
  std::string path;  // Of the reproducer; empty if it couldn't be written.
  bool is_listed_example = false;  // The reproducer is the corpus's own.
  std::string note;
  int64_t cases = 0;   // How many failed this way.
  double seconds = 0;  // Until it was found and reduced.
  std::string source;  // The input that the reproducer comes from, if any.
  std::vector<std::string> inputs;  // All on which it occurred.
  // With an overlay: what the released XLA makes of its case.
  std::optional<bool> caused_by_overlay = std::nullopt;
  std::string on_release = {};
  // The number of the case that was reduced, so that merged shards choose as
  // one run would.
  int64_t first_case = 0;
  // What `replay` needs beside the path.
  std::vector<std::string> replay_flags = {};
};

struct InputResult {
  enum class Status { kChecked, kSkipped, kRejected };
  std::string path;
  Status status = Status::kChecked;
  int64_t instructions = 0;
  std::string note;
};

// What a fuzz target did, over all its processes.
struct FuzzedTarget {
  std::string subject;
  std::string property;
  int64_t executions = 0;
  double seconds = 0;
  // Running and recognising the inputs that fail as a known defect.
  double seconds_on_known = 0;
  int64_t edges = 0;
};

struct MergedRun {
  uint64_t seed = 0;
  Shard shard;
  bool is_fuzzing = false;
};

struct Results {
  uint64_t seed = 0;
  absl::Time start = absl::Now();
  // Each subject's name and description.
  std::vector<std::pair<std::string, std::string>> subjects;

  int64_t cases = 0;
  std::map<std::pair<std::string, std::string>, int64_t>
      cases_by_property_and_subject;
  std::array<int64_t, kFeatureCount> cases_by_feature = {};
  int64_t instructions = 0;
  int64_t largest_module = 0;

  std::vector<FuzzedTarget> fuzzed;
  std::vector<InputResult> inputs;
  std::vector<Finding> findings;
  // Known defects whose reproducers no longer show them.
  std::vector<std::string> stale_known;
  // The files of --xla-overlay, and the known defects that they fix.
  std::vector<std::string> overlaid;
  std::vector<KnownDefect> fixed;
  std::vector<std::string> warnings;
  // Files that couldn't be written.
  std::vector<std::string> errors;
  std::map<std::string, PassCounts> passes = {};

  Shard shard = {};
  // These are for results that were read from files.
  std::vector<MergedRun> merged = {};
  double merged_seconds = 0;
  bool was_interrupted = false;

  double seconds() const {
    return merged.empty() ? absl::ToDoubleSeconds(absl::Now() - start)
                          : merged_seconds;
  }
  int64_t new_findings() const {
    return std::ranges::count(findings, true, &Finding::is_new);
  }
};

// Told of results as they come.
class Observer {
 public:
  virtual ~Observer() = default;
  // Called often; `activity` is a few words.
  virtual void OnProgress(const Results& results,
                          absl::string_view activity) = 0;
  virtual void OnFinding(const Finding& finding) = 0;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_RESULTS_H_
