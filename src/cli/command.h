// What the commands share.

#ifndef HLOFUZZ_CLI_COMMAND_H_
#define HLOFUZZ_CLI_COMMAND_H_

#include <optional>
#include <string>
#include <vector>

#include "report/terminal.h"
#include "runner/corpus.h"
#include "runner/plan.h"
#include "runner/results.h"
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
  std::vector<std::string> passes;
  std::optional<std::string> pass_command;
  // Then --pass-command selects no property.
  bool replays = false;
  std::string junit;
  std::string markdown;
  std::string html;
  std::string history;
  // Whether --out gets the results too, for `report` and `corpus merge`.
  bool saves_results = false;
  // Whether merged results decide the exit status.
  bool is_strict = false;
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
  // Whether this build has, selected or not.
  bool HasXla() const;
  bool MustStop() const;
  // Whether the user has asked for passes, by any flag.
  bool NamesPasses() const;
  // They are slow on real modules, and their fuzzers slow to build.
  void DropPassesUnlessNamed();

  Flags flags;
  Settings settings;
  std::vector<const Subject*> subjects;
  std::vector<const Property*> properties;
  // With those that only fuzzers run.
  std::vector<const Property*> fuzzed_properties;
  Results results;
  Terminal terminal;
  // Set in a program that has one, with the defects that it doesn't fix.
  std::optional<Overlay> overlay;
  std::optional<ScratchFolder> still_known;
  // Those of --passes and --pass-command, in their order.
  std::vector<std::string> pipeline_passes;
  Property pipeline = {};
};

absl::Status Run(Command& command);
absl::Status Check(Command& command);
absl::Status Replay(Command& command);
absl::Status Fuzz(Command& command);
absl::Status MergeCorpus(Command& command);
absl::Status PruneCorpus(Command& command);

void List(Command& command);
// These have reports of their own.
absl::StatusOr<ExitStatus> ReduceFile(Command& command);
absl::StatusOr<ExitStatus> Mutate(Command& command);
absl::StatusOr<ExitStatus> Coverage(Command& command);
absl::StatusOr<ExitStatus> Report(Command& command);

inline constexpr char kDefaultOut[] = "hlofuzz-out";
inline constexpr absl::Duration kTimeOfRun = absl::Seconds(30);
inline constexpr char kNoTargets[] =
    "this command runs none of the selected properties on the selected "
    "subjects; 'list' shows which apply";
inline constexpr char kHowToGetXla[] =
    "this build has no XLA. To get it, install micromamba, mamba or conda and "
    "start hlofuzz with the ./hlofuzz of its checkout";

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_COMMAND_H_
