// Shardings never change a result: on any mesh, the shards put together are the
// unsharded value, and the replicas of a shard agree.

#include "properties/partition/check.h"

#include "base/limits.h"
#include "properties/compile/blame.h"
#include "properties/compile/check.h"
#include "properties/compile/expected.h"
#include "properties/deaths.h"
#include "properties/partition/program.h"
#include "properties/partition/replicas.h"
#include "properties/programs/comparison.h"
#include "properties/programs/stages.h"

namespace hlofuzz {

namespace {

constexpr Rule kWrongShard = {
    "wrong-shard",
    "each device gives a shard of the shape that the sharding says"};

class PartitionerRun {
 public:
  PartitionerRun(const Subject& subject, const Case& test_case)
      : subject_(subject), case_(test_case), sets_(test_case) {}

  Outcome Check(bool screens) {
    HLOFUZZ_ASSIGN_OR_RETURN(input_, ShardedInput::Of(case_));
    HLOFUZZ_RETURN_IF_ERROR(sets_.Interpret(input_.module));
    HLOFUZZ_ASSIGN_OR_RETURN(program_, subject_.Need<Partitioner>().Take(
                                           input_.module, input_.options));
    Outcome outcome = CatchDriverDeath([&] {
      if (!Offers<Compiler>(subject_)) return Judge(Interpreted());
      if (screens) {
        const absl::StatusOr<Runs> runs = Interpreted();
        was_screened_ = runs.ok() && AreAllRight(*runs);
        if (was_screened_) return Judge(runs);
      }
      return Judge(Executed());
    });
    if (outcome.failure() != nullptr) HLOFUZZ_RETURN_IF_ERROR(Blame(**outcome));
    return sets_.Finish(std::move(outcome));
  }

  bool has_run() const { return !was_screened_ && Offers<Compiler>(subject_); }

 private:
  // For each set of arguments. One that cannot be interpreted is a Skip.
  using Runs = std::vector<absl::StatusOr<Replicas>>;

  absl::StatusOr<Replicas> ReplicasOf(const values::Interpretation& run,
                                      size_t set) const {
    const values::Interpretation& expected = sets_.expected(set);
    HLOFUZZ_ASSIGN_OR_RETURN(
        const auto shardings,
        ForEachArray(placement_.results, expected.results.size()));
    return Replicas::Of(run, shardings, expected,
                        DevicesOf(input_.module).partitions);
  }

  absl::StatusOr<Replicas> InterpretOnDevices(const Module& module, size_t set,
                                              values::Budget budget) const {
    const std::vector<Array>& arguments = sets_.arguments()[set];
    HLOFUZZ_ASSIGN_OR_RETURN(
        const auto shardings,
        ForEachArray(placement_.arguments, arguments.size()));
    const int64_t devices = DevicesOf(module).all();
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (!shardings[i].Fits(arguments[i].shape.rank(), devices))
        return absl::InternalError(kOddPlacement);
    }
    budget.iterations *= devices;
    const auto run =
        values::InterpretPartitioned(module, arguments, shardings, budget);
    if (!run.ok())
      return Skip("the partitioned module: ", run.status().message());
    return ReplicasOf(*run, set);
  }

  absl::StatusOr<Runs> Interpreted() {
    HLOFUZZ_ASSIGN_OR_RETURN(Partitioned partitioned, program_->Partition());
    placement_ = std::move(partitioned.placement);
    const Untimed untimed;
    absl::StatusOr<Module> module = ReadPrinted(partitioned.text, "");
    if (!module.ok())
      return Runs(sets_.size(), Skip("the partitioned module cannot be read"));
    // One that has been through a proto has lost this.
    SetAttribute(module->attributes, "num_partitions",
                 absl::StrCat(DevicesOf(input_.module).partitions));
    Runs runs;
    for (size_t set = 0; set < sets_.size(); ++set)
      runs.push_back(InterpretOnDevices(*module, set, kBudgetOfRun));
    return runs;
  }

  absl::StatusOr<Runs> Executed() {
    HLOFUZZ_ASSIGN_OR_RETURN(ShardedRuns executed,
                             program_->Run(sets_.arguments()));
    placement_ = std::move(executed.placement);
    const Untimed untimed;
    Runs runs;
    for (const std::vector<Array>& results : executed.results)
      runs.push_back(ReplicasOf(AsInterpretation(results), runs.size()));
    return runs;
  }

  bool AreAllRight(const Runs& runs) const {
    const Untimed untimed;
    for (size_t set = 0, copy = 0; set < runs.size(); ++set) {
      if (!runs[set].ok() || !(*runs[set])[0].uninterpreted.empty() ||
          runs[set]->Compare(sets_.expected(set), copy).failure() != nullptr)
        return false;
    }
    return true;
  }

  Outcome OutcomeOfError(const absl::Status& error) {
    error_ = std::string(error.message());
    return OutcomeOfCompileError(error);
  }

  Outcome Judge(const absl::StatusOr<Runs>& runs) {
    if (!runs.ok()) return OutcomeOfError(runs.status());
    const Untimed untimed;
    for (size_t set = 0; set < runs->size(); ++set) {
      const absl::StatusOr<Replicas>& run = (*runs)[set];
      if (!run.ok() && !IsSkip(run.status())) {
        Failure failure(kWrongShard, "a shard of each result",
                        std::string(run.status().message()));
        SetStage(kPartitioningStage, "after", failure);
        return failure;
      }
      Verdict verdict = sets_.TakeIn(
          run.ok() ? run->Compare(sets_.expected(set), failing_copy_)
                   : Outcome(run.status()));
      if (!verdict) continue;
      sets_.NoteFailure(set, *verdict);
      failing_set_ = set;
      return verdict;
    }
    return kPassed;
  }

  absl::Status Blame(Failure& failure) const {
    if (!failure.stage.empty()) return absl::OkStatus();
    if (!failing_set_)
      return BlameStop(*program_, input_.module, error_, failure);
    const auto run_stage = [&](const Module& module, bool is_partitioned,
                               const values::Budget& budget)
        -> absl::StatusOr<values::Interpretation> {
      if (!is_partitioned)
        return values::Interpret(module, sets_.arguments()[*failing_set_],
                                 budget);
      HLOFUZZ_ASSIGN_OR_RETURN(
          const Replicas replicas,
          InterpretOnDevices(module, *failing_set_, budget));
      return replicas[failing_copy_];
    };
    return BlameValue(*program_, input_.module, sets_.expected(*failing_set_),
                      run_stage, failure);
  }

  const Subject& subject_;
  const Case& case_;
  ShardedInput input_;
  ExpectedRuns sets_;
  std::unique_ptr<Partitioning> program_;
  Placement placement_;

  std::optional<size_t> failing_set_;
  size_t failing_copy_ = 0;
  bool was_screened_ = false;
  std::string error_;
};

Outcome CheckSharded(const Subject& subject, const Case& test_case,
                     bool screens) {
  PartitionerRun run(subject, test_case);
  Outcome outcome = CatchDriverDeath([&] { return run.Check(screens); });
  CountProgram(kPartitionTable, !run.has_run(), outcome);
  return outcome;
}

}  // namespace

Outcome CheckShardedValues(const Subject& subject, const Case& test_case) {
  return CheckSharded(subject, test_case, /*screens=*/false);
}

Outcome CheckPartitionedValues(const Subject& subject, const Case& test_case) {
  return CheckSharded(subject, test_case, /*screens=*/true);
}

}  // namespace hlofuzz
