#include <filesystem>

#include "base/files.h"
#include "base/text.h"
#include "cli/command.h"
#include "report/scores.h"
#include "variants/variants.h"

namespace hlofuzz {
namespace {

using enum Trial::Verdict;

constexpr absl::Duration kTimeOfTrial = absl::Seconds(10);
constexpr absl::Duration kTimeOfAimedTrial = absl::Seconds(30);
// They are built together, and then run with nothing else going on.
constexpr size_t kFaultsPerJob = 12;

bool IsSelected(const std::vector<std::string>& globs, const std::string& id) {
  return globs.empty() || std::ranges::any_of(globs, [&](auto& glob) {
           return MatchesGlob(glob, id);
         });
}

absl::StatusOr<std::vector<Fault>> SelectFaults(const Command& command) {
  const Flags& flags = command.flags;
  std::vector<Fault> faults;
  for (const Subject* subject : command.subjects) {
    HLOFUZZ_ASSIGN_OR_RETURN(auto seeded, ScoredFaults(subject->name()));
    std::ranges::move(seeded, std::back_inserter(faults));
  }
  for (const std::string& glob : flags.paths) {
    if (std::ranges::none_of(
            faults, [&](auto& f) { return MatchesGlob(glob, f.id); })) {
      return Invalid("no fault matches '", glob,
                     "'; 'mutate --list' shows them");
    }
  }
  std::erase_if(faults,
                [&](auto& f) { return !IsSelected(flags.paths, f.id); });
  if (flags.sample && *flags.sample < faults.size()) {
    std::ranges::sort(faults, {}, [&](auto& f) {
      return StableHash(f.id, command.results.seed);
    });
    faults.resize(*flags.sample);
  }
  return faults;
}

class Mutation {
 public:
  Mutation(Command& command, Exemptions equivalent)
      : command_(command), equivalent_(std::move(equivalent)) {}

  absl::Status Run(std::vector<Fault> faults) {
    std::erase_if(faults, [&](const Fault& fault) {
      if (command_.flags.runs_equivalent || !equivalent_.contains(fault.id))
        return false;
      Record({fault, kEquivalent});
      return true;
    });
    std::set<const Component*> aims;
    for (const Fault& fault : faults) {
      if (aims.insert(AimOf(fault)).second)
        HLOFUZZ_RETURN_IF_ERROR(CheckFaultless(fault));
    }
    const size_t batch = kFaultsPerJob * command_.settings.jobs;
    for (size_t i = 0; i < faults.size(); i += batch) {
      HLOFUZZ_RETURN_IF_ERROR(
          RunBatch(absl::MakeSpan(faults).subspan(i, batch)));
    }
    return absl::OkStatus();
  }

  const std::vector<Trial>& trials() const { return trials_; }
  bool failed() const { return failed_; }

 private:
  // Null for a plain run.
  static const Component* AimOf(const Fault& fault) {
    const Component* component = ComponentOfFile(fault.faulty);
    return component != nullptr && component->shares_files ? component
                                                           : nullptr;
  }

  absl::StatusOr<Trial> Try(const Fault& fault,
                            const std::string& program) const {
    const Component* aim = AimOf(fault);
    std::vector<std::string> run = command_.RunCommandOf(
        program, aim != nullptr ? kTimeOfAimedTrial : kTimeOfTrial);
    run.emplace_back("--fail-fast");
    if (aim != nullptr && command_.flags.property_globs.empty()) {
      run.insert(run.end(), {"--subject", fault.faulty.subject()});
      for (const Property& property : aim->properties)
        run.insert(run.end(), {"--property", property.name});
    }
    return RunTrial(fault, run, command_.settings.known);
  }

  // Or else every fault would seem caught.
  absl::Status CheckFaultless(const Fault& any) const {
    HLOFUZZ_ASSIGN_OR_RETURN(const Trial trial,
                             Try(any, Variants::BaseProgram()));
    if (trial.property.empty() && trial.note.empty()) return absl::OkStatus();
    return Invalid("with no fault seeded, the run doesn't pass: ",
                   trial.property.empty()
                       ? trial.note
                       : trial.property + " has a new finding");
  }

  absl::Status RunBatch(absl::Span<const Fault> faults) {
    Variants::Programs programs;
    for (const Fault& fault : faults) programs[fault.id] = {fault.faulty};
    HLOFUZZ_RETURN_IF_ERROR(
        variants_.Build(programs, command_.settings.jobs).status());
    for (const Fault& fault : faults) {
      const std::string program = variants_.PathOf(fault.id);
      if (!std::filesystem::exists(program)) {
        Record({fault, kUnbuildable});
        continue;
      }
      HLOFUZZ_ASSIGN_OR_RETURN(Trial trial, Try(fault, program));
      HLOFUZZ_RETURN_IF_ERROR(Judge(trial));
      Record(std::move(trial));
    }
    return absl::OkStatus();
  }

  absl::Status Judge(Trial& trial) {
    const bool survived = trial.verdict == kSurvived;
    if (equivalent_.contains(trial.fault.id) && trial.note.empty()) {
      failed_ |= !survived;
      if (survived) trial.verdict = kEquivalent;
      if (!survived) trial.note = "it is wrongly listed as equivalent";
      return absl::OkStatus();
    }
    if (!survived) return absl::OkStatus();
    failed_ = true;
    const SourceFile& faulty = trial.fault.faulty;
    const std::string path =
        std::filesystem::path(command_.settings.out_folder) / "faults" /
        trial.fault.id / faulty.name;
    if (trial.note.empty()) trial.note = "its file is " + path;
    return WriteFileAtomically(path, faulty.text);
  }

  void Record(Trial trial) {
    command_.terminal.Print(DescribeTrial(trial));
    trials_.push_back(std::move(trial));
  }

  Command& command_;
  const Exemptions equivalent_;
  Variants variants_{"faults", "faults"};
  std::vector<Trial> trials_;
  bool failed_ = false;
};

}  // namespace

absl::StatusOr<ExitStatus> Mutate(Command& command) {
  HLOFUZZ_RETURN_IF_ERROR(command.CheckHasVariants());
  HLOFUZZ_ASSIGN_OR_RETURN(std::vector<Fault> faults, SelectFaults(command));
  if (command.flags.lists_only) {
    for (const Fault& fault : faults)
      command.terminal.Print(DescribeFault(fault));
    return kNothingNew;
  }
  HLOFUZZ_ASSIGN_OR_RETURN(Exemptions equivalent,
                           LoadExemptions("equivalent-faults.tsv"));
  command.terminal.Print(
      absl::StrCat("Seeding ", Counted(faults.size(), "fault"), ", with seed ",
                   command.results.seed, ".\n"));
  Mutation mutation(command, std::move(equivalent));
  const absl::Status status = mutation.Run(std::move(faults));
  const std::vector<Trial>& trials = mutation.trials();
  if (!trials.empty()) command.terminal.Print(DescribeScore(trials));
  if (!command.flags.json.empty()) {
    HLOFUZZ_RETURN_IF_ERROR(WriteFileAtomically(
        command.flags.json, WriteTrialsJson(trials, command.results.seed)));
  }
  HLOFUZZ_RETURN_IF_ERROR(status);
  if (std::ranges::all_of(
          trials, [](const Trial& trial) { return trial.seconds == 0; })) {
    return Invalid(
        "no fault was run: each is listed as equivalent, or didn't compile");
  }
  return mutation.failed() ? kNewFinding : kNothingNew;
}

}  // namespace hlofuzz
