#ifndef HLOFUZZ_RUNNER_CAMPAIGN_PLAN_H_
#define HLOFUZZ_RUNNER_CAMPAIGN_PLAN_H_

#include <limits>
#include <string>
#include <vector>

#include "runner/campaign/enumeration.h"
#include "runner/campaign/tapes.h"
#include "runner/process/worker.h"
#include "runner/results.h"
#include "triage/diagnosis.h"

namespace hlofuzz {

// What stays the same for a whole command.
struct Settings {
  // All that this build has.
  std::vector<const Subject*> subjects;
  std::vector<KnownDefect> known;
  bool treat_known_as_new = false;
  bool fail_fast = false;
  int jobs = 1;
  Limits limits;
  std::string out_folder;
  absl::Duration reduction_time = absl::Seconds(60);
  // With an overlay: the command that serves cases on the released XLA.
  std::vector<std::string> release = {};
  // The user's files. No reproducer replaces one.
  std::vector<std::string> inputs = {};

  bool FailedFast(const Results& results) const {
    return fail_fast && results.new_findings() > 0;
  }
};

// An endless numbered list of cases, and how far to go in it. The cases go
// round the targets, and each depends on the seed and its number alone.
struct Plan {
  std::vector<Target> targets;
  uint64_t seed = 0;
  // The user's module and its file, or null to generate modules.
  const Module* module = nullptr;
  std::string source;

  int64_t most_cases = std::numeric_limits<int64_t>::max();
  // The first round is finished even after this.
  absl::Time deadline = absl::InfiniteFuture();

  // If set, the cases are its own instead of drawn ones.
  const Enumeration* enumeration = nullptr;

  // Gives each target so many cases each time round, instead of one.
  void Weigh(absl::FunctionRef<int(const Target&)> weight_of);

  const Target& TargetOf(int64_t index) const;
  // How many cases of its target come before it.
  int64_t RoundOf(int64_t index) const;
  Sampler SamplerOf(int64_t index) const {
    return Sampler(
        RandomTape(seed, TargetOf(index).property->name, RoundOf(index)));
  }
  HLOFUZZ_OLD_METHOD(DiceOf, SamplerOf)
  // The first round takes a user's module as it is.
  bool Decorates(int64_t index) const { return RoundOf(index) > 0; }
  Case Draw(int64_t index, Sampler& sampler) const;

  // What Weigh works out.
  struct Turn {
    size_t target;
    int nth;
    int weight;
  };
  std::vector<Turn> turns = {};
  // The cases that are run here.
  Shard shard = {};
  // The user's module as those subjects take it that adapt it.
  std::map<const Subject*, const Module*> adapted = {};
  // Those that the user's file gives, for the first round.
  std::map<std::string, std::vector<Array>> arguments = {};
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_CAMPAIGN_PLAN_H_
