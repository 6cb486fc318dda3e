#include "timing/interleaver.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "runner/process/worker.h"

namespace hlofuzz::timing {
namespace {

using Names = std::vector<std::string>;

class Interleaver {
 public:
  explicit Interleaver(const Interleaving& plan) : plan_(plan) {}

  absl::StatusOr<std::array<Report, 2>> Run() {
    for (int side : {1, 0}) HLOFUZZ_RETURN_IF_ERROR(List(side));
    Names all = names_[1];
    for (const std::string& name : names_[0]) {
      if (!Has(1, name)) all.push_back(name);
    }
    HLOFUZZ_RETURN_IF_ERROR(RunRounds(all, plan_.rounds, "round"));
    HLOFUZZ_ASSIGN_OR_RETURN(const Names doubtful, PossibleRegressions());
    HLOFUZZ_RETURN_IF_ERROR(
        RunRounds(doubtful, 2 * plan_.rounds, "second look"));
    return Joined();
  }

 private:
  std::vector<std::string> CommandOf(int side, const char* mode) const {
    std::vector<std::string> command = plan_.arguments;
    command.insert(command.begin(), plan_.programs[side]);
    command.emplace_back(mode);
    return command;
  }

  bool Has(int side, const std::string& name) const {
    return std::ranges::count(names_[side], name) > 0;
  }

  absl::Status List(int side) {
    absl::StatusOr<std::string> list =
        OutputOf(CommandOf(side, "--benchmark_list_tests=true"));
    // A change may add the only benchmarks that the filter matches.
    if (side == 0 && absl::StrContains(list.status().message(),
                                       "Failed to match any benchmarks"))
      return absl::OkStatus();
    HLOFUZZ_RETURN_IF_ERROR(list.status());
    names_[side] = absl::StrSplit(*list, '\n', absl::SkipEmpty());
    // Libraries may log to the same stream.
    std::erase_if(names_[side],
                  [](auto& line) { return absl::StrContains(line, " "); });
    return absl::OkStatus();
  }

  // Each round has new processes, since a process's own layout in memory can
  // make it a few percent faster or slower throughout.
  absl::Status RunRounds(const Names& names, int rounds, const char* label) {
    for (int round = 0; round < rounds; ++round) {
      Worker workers[] = {Worker(CommandOf(0, "--serve")),
                          Worker(CommandOf(1, "--serve"))};
      for (const std::string& name : names) {
        plan_.on_progress(
            absl::StrCat(label, " ", round + 1, " of ", rounds, ": ", name));
        for (int side : {round % 2, 1 - round % 2}) {
          if (!Has(side, name)) continue;
          HLOFUZZ_ASSIGN_OR_RETURN(Worker::Reply reply,
                                   workers[side].Call(name));
          if (const auto* death = std::get_if<Failure>(&reply))
            return Invalid(plan_.programs[side], ": ", name, ": ",
                           death->actual);
          reports_[side].push_back(std::get<std::string>(std::move(reply)));
        }
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::array<Report, 2>> Joined() const {
    std::array<Report, 2> joined;
    for (int side : {0, 1}) {
      absl::StatusOr<std::string> report = JoinReports(reports_[side]);
      HLOFUZZ_RETURN_IF_ERROR(At(plan_.programs[side], report.status()));
      HLOFUZZ_ASSIGN_OR_RETURN(
          joined[side].measurements,
          ReadMeasurements(*report, plan_.programs[side], plan_.clock));
      joined[side].json = *std::move(report);
    }
    return joined;
  }

  absl::StatusOr<Names> PossibleRegressions() const {
    HLOFUZZ_ASSIGN_OR_RETURN(const auto joined, Joined());
    Names doubtful;
    for (const Change& change :
         Compare(joined[0].measurements, joined[1].measurements,
                 plan_.thresholds)
             .changes) {
      if (change.MayRegress(plan_.thresholds)) doubtful.push_back(change.name);
    }
    return doubtful;
  }

  const Interleaving& plan_;
  Names names_[2];
  std::vector<std::string> reports_[2];
};

}  // namespace

absl::StatusOr<std::array<Report, 2>> Interleave(const Interleaving& plan) {
  return Interleaver(plan).Run();
}

}  // namespace hlofuzz::timing
