// What the commands share.

#ifndef HLOFUZZ_CLI_COMMAND_H_
#define HLOFUZZ_CLI_COMMAND_H_

#include <optional>
#include <string>
#include <vector>

#include "report/terminal.h"
#include "runner/campaign/plan.h"
#include "runner/fuzzing/corpus.h"
#include "runner/results.h"
#include "subject/builtin.h"
#include "variants/overlay.h"

namespace hlofuzz {

enum ExitStatus {
  kNothingNew = 0,
  kNewFinding = 1,
  kBadUsageOrInput = 2,
  kHarnessFault = 3,
  kInterruptedStatus = 130,
};

struct Flags {
  std::vector<std::string> paths;
  std::vector<std::string> subjects;
  std::vector<std::string> property_globs;
  std::optional<uint64_t> seed;
  std::optional<absl::Duration> time;
  std::optional<int64_t> cases;
  std::string corpus;
  std::string json;
  std::string fuzzers;
  bool mutates_bytes_only = false;
  std::optional<absl::Duration> case_timeout;
  std::string overlay;
  bool is_exhaustive = false;
  std::optional<int> exhaustive_size;
  std::string export_format;
  std::string script;
  std::string pattern;
  std::optional<size_t> sample;
  bool lists_only = false;
  bool runs_equivalent = false;
  HLOFUZZ_OLD_FLAGS_MEMBERS
  // Then files say which properties run.
  bool replays = false;
  std::string junit;
  std::string markdown;
  std::string html;
  std::string history;
  // Whether --out gets the results too, for `report` and `corpus merge`.
  bool saves_results = false;
  // Whether merged results decide the exit status.
  bool is_strict = false;
  // Those of the components, by flag.
  std::map<std::string, std::vector<std::string>> options;
  // The user's own entries.
  std::string known;
  // Then that folder needn't exist yet.
  bool adds_known = false;
  // The command can drive jaxlib, and so has the next two.
  bool takes_external_subjects = false;
  std::string python;
  std::string device;
  // An .npz file or a snapshot, for the user's programs.
  std::string arguments;
  bool fails_on_known = false;
  // Its paths hold the results of other runs.
  bool merges_results = false;
};

struct Command {
  explicit Command(std::string program) : terminal(std::move(program)) {}

  // Resolves the flags into the rest.
  absl::Status Prepare();
  // Reports the results, and gives the exit status. An Internal error is the
  // harness's fault, and any other the user's.
  int Finish(const absl::Status& status);

  // Writes the files that the flags ask for. Returns false if one failed.
  bool WriteReports();

  // Shows the error, and gives its exit status.
  int Fail(const absl::Status& status);

  // Only the stock program can be built again with other source files.
  absl::Status CheckHasVariants() const;
  // Passes the flags that shape a run on to another program.
  std::vector<std::string> RunCommandOf(const std::string& program,
                                        absl::Duration default_time) const;

  // With no limit on the cases or the time.
  Plan NewPlan() const;
  // `globs` match a property's name, or a target's. None selects all.
  absl::StatusOr<std::vector<Target>> SelectFuzzTargets(
      const std::vector<std::string>& globs) const;
  InputFolder Seeds() const;
  Fuzzers NewFuzzers() const;
  void AnnounceSubjects();
  // Records what became of a file, and shows it.
  void AddInput(InputResult input);
  void AddUnread(const std::string& path, const absl::Status& why);
  // Null if this build lacks it. It needn't be selected.
  const Subject* xla() const;
  bool HasXla() const { return xla() != nullptr; }
  bool MustStop() const;
  // Whether the user has asked for it, by any flag.
  bool Names(const Component& component) const;
  // Those are slow on real modules, and their fuzzers slow to build.
  void DropCostlyUnlessNamed();
  // Whoever asks only about jaxlib isn't warned that the build has no XLA.
  void NoteTested(absl::Span<const std::string> names);
  HLOFUZZ_OLD_COMMAND_MEMBERS

  Flags flags;
  Settings settings;
  std::vector<const Subject*> subjects;
  std::vector<const Property*> properties;
  // With those that only fuzzers run.
  std::vector<const Property*> fuzzed_properties;
  Results results;
  Terminal terminal;
  // Set in a program that has one.
  std::optional<Overlay> overlay;
  // `settings.known` as a folder for the fuzzers, if it isn't the corpus's.
  std::optional<ScratchFolder> still_known;
  // It owns what the components' options have made.
  Selection selection;
  std::vector<std::shared_ptr<const Subject>> external_subjects;
  // Their known findings, before it is settled which hold on which release.
  std::vector<KnownDefect> external_entries;
  // How the set-up of each has ended.
  std::map<const Subject*, absl::Status> set_up;
};

absl::Status Run(Command& command);
absl::Status Check(Command& command);
absl::Status Replay(Command& command);
absl::Status Fuzz(Command& command);
absl::Status MergeCorpus(Command& command);
absl::Status PruneCorpus(Command& command);

void List(Command& command);
std::string ListAsJson(const Command& command);
// These have reports of their own.
absl::StatusOr<ExitStatus> ReduceFile(Command& command);
absl::StatusOr<ExitStatus> Eval(Command& command);
absl::StatusOr<ExitStatus> Accept(Command& command);
absl::StatusOr<ExitStatus> Mutate(Command& command);
absl::StatusOr<ExitStatus> Coverage(Command& command);
absl::StatusOr<ExitStatus> Report(Command& command);

inline constexpr char kDefaultOut[] = "hlofuzz-out";
inline constexpr char kDefaultKnown[] = "hlofuzz-known";
inline constexpr absl::Duration kTimeOfRun = absl::Seconds(30);
inline constexpr absl::Duration kTimeOfReduction = absl::Minutes(5);
inline constexpr char kNoTargets[] =
    "this command runs none of the selected properties on the selected "
    "subjects; 'list' shows which apply";

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_COMMAND_H_
