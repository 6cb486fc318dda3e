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
#include "compat/old_members.h"
#include "properties/passes/pipeline.h"
#include "runner/campaign/shard.h"
#include "triage/diagnosis.h"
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

// An array as text. An unspecified element is "?".
struct PrintedArray {
  std::string shape;
  std::vector<std::string> elements;
};

struct InputResult {
  enum class Status { kChecked, kSkipped, kRejected };
  std::string path;
  Status status = Status::kChecked;
  int64_t instructions = 0;
  std::string note;
  // The share of its results' elements that was compared.
  double judged = 0;
  // From `eval`.
  std::optional<std::vector<PrintedArray>> values = std::nullopt;
};

// Whether a subject compiles one of the user's programs rightly.
struct ProgramVerdict {
  enum class Kind { kRight, kWrong, kNotJudged };

  std::string path;
  std::string subject = {};
  std::string release = {};
  // Their file, or empty if they were drawn.
  std::string arguments = {};
  Kind kind = Kind::kNotJudged;
  // The share of the result's elements that was compared.
  double judged = 0;
  int64_t instructions = 0;
  int64_t judged_instructions = 0;
  // Why it, or the rest of it, wasn't judged.
  std::string reason = {};
  // Arrays that were drawn in the place of callbacks and missing constants.
  int stand_ins = 0;

  // The rest is for one that is wrong.
  std::string finding = {};
  std::string stage = {};
  std::string source_line = {};
  // Of the first element that differs, or how the compiler fails.
  std::string difference = {};
  // It shows in the stages of a dump, and not on the subject.
  bool is_of_dump = false;
  // Other releases, on which the failing part was tried.
  std::vector<std::string> right_in = {};
  std::vector<std::string> wrong_in = {};
  // Those that the entry of a listed defect names.
  std::vector<std::string> listed_as_absent_from = {};
  // For XLA_FLAGS.
  std::string workaround = {};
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

// Why cases of one target weren't judged.
struct SkipCause {
  std::string property;
  std::string subject;
  std::string reason;
  // The rest of the check held.
  bool is_partial = false;

  auto operator<=>(const SkipCause&) const = default;
};

struct MergedRun {
  uint64_t seed = 0;
  Shard shard;
  bool is_fuzzing = false;
  // As in Results.
  std::string selection = {};
};

struct Results {
  uint64_t seed = 0;
  absl::Time start = absl::Now();
  // Each subject's name and description.
  std::vector<std::pair<std::string, std::string>> subjects;

  int64_t cases = 0;
  std::map<std::pair<std::string, std::string>, int64_t>
      cases_by_property_and_subject;
  std::array<int64_t, kMostFeatures> cases_by_feature = {};
  int64_t instructions = 0;
  int64_t largest_module = 0;

  std::vector<FuzzedTarget> fuzzed;
  std::vector<InputResult> inputs;
  std::vector<Finding> findings;
  // Known defects whose reproducers no longer show them.
  std::vector<std::string> stale_known;
  // The files of --xla-overlay, and the known defects that they or a newer
  // release fix.
  std::vector<std::string> overlaid;
  std::vector<KnownDefect> fixed;
  std::vector<std::string> warnings;
  // Files that couldn't be written.
  std::vector<std::string> errors;
  HLOFUZZ_OLD_RESULTS_MEMBERS

  Shard shard = {};
  // These are for results that were read from files.
  std::vector<MergedRun> merged = {};
  double merged_seconds = 0;
  bool was_interrupted = false;
  // These are among `cases`.
  std::map<SkipCause, int64_t> skipped = {};
  Counters counters = {};
  std::vector<ProgramVerdict> programs = {};
  // The flags that say which cases there are. The shards of a run share them.
  std::string selection = {};

  void AddCases(const Target& target, int64_t count);
  void AddSkipped(SkipCause cause, int64_t count);
  void AddCounters(const Counters& more);
  // Those that were judged, at least in part.
  int64_t JudgedCases() const;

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
