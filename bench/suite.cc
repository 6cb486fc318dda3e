#include "bench/suite.h"

#include <fcntl.h>
#include <unistd.h>

#include <iostream>

#include "base/text.h"
#include "bench/generated_cases.h"
#include "bench/harness.h"
#include "bench/peak_memory.h"
#include "bench/planning.h"
#include "bench/throughput.h"

namespace hlofuzz::bench {
namespace {

constexpr int kSizes[] = {1'000, 10'000, 100'000};
// For the one operation and shape that show how far a map can go.
constexpr int kHugeSize = 1'000'000;
constexpr int kHarnessCases = 2000;

bool IsMeasured(const Operation& operation, const Subject& subject,
                Input& input) {
  if (input.is_generated() && input.size() == kHugeSize &&
      !IsOneOf(operation.name, {"reachability-build", "reachability-query"})) {
    return false;
  }
  return operation.applies(subject, input);
}

// A check may also ask for an error, which XLA logs as if it were one.
Workload::Mistake CheckQuietly(Workload& workload) {
  const int errors = dup(STDERR_FILENO);
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDERR_FILENO);
  Workload::Mistake mistake = workload.Check();
  dup2(errors, STDERR_FILENO);
  close(nowhere);
  close(errors);
  return mistake;
}

}  // namespace

void Suite::AddShapes() {
  for (const Shape& shape : AllShapes()) {
    std::vector<Input*> inputs;
    for (int size : kSizes)
      inputs.push_back(&inputs_.emplace_back(shape, size));
    if (absl::string_view(shape.name) == "transformer") {
      inputs.push_back(&inputs_.emplace_back(shape, kHugeSize));
    }
    AddFamily(inputs);
  }
}

void Suite::AddModule(std::string name, Module module) {
  AddFamily({&inputs_.emplace_back(std::move(name), std::move(module))});
}

// The subjects of one operation run next to each other, since machines drift.
void Suite::AddFamily(const std::vector<Input*>& inputs) {
  for (const Operation& operation : AllOperations()) {
    for (const Subject* subject : subjects_) {
      std::map<int64_t, Key> keys;
      for (Input* input : inputs) {
        if (IsMeasured(operation, *subject, *input)) {
          keys[input->size()] = {&operation, &subject->ForBenchmarks(), input};
        }
      }
      if (keys.empty()) continue;
      const std::string stem = absl::StrCat(
          operation.name, "/", subject->name(), "/", inputs[0]->name());
      const bool is_fitted = fits_complexity_ && keys.size() > 1;
      auto* family = benchmark::RegisterBenchmark(
          stem.c_str(), [this, keys, is_fitted](benchmark::State& state) {
            const absl::Status status = Measure(state, keys.at(state.range(0)));
            if (!status.ok()) Fail(state, status, is_fitted);
          });
      family->Unit(benchmark::kMicrosecond);
      if (is_fitted) family->Complexity();
      for (const auto& [size, key] : keys) family->Arg(size);
    }
  }
}

void Suite::AddHarness() {
  static constexpr const char* kByJobs[] = {"harness-bare", "harness-one-job",
                                            "harness-two-jobs"};
  const Subject* subject = subjects_.front();
  for (int jobs = 0; jobs < std::size(kByJobs); ++jobs) {
    const auto measure = [this, subject, jobs](benchmark::State& state) {
      workload_ = nullptr;
      while (state.KeepRunning()) {
        const auto time = jobs == 0
                              ? TimeBareLoop(*subject, kHarnessCases)
                              : TimeCampaign(*subject, kHarnessCases, jobs);
        if (!time.ok()) return Fail(state, time.status(), /*is_fitted=*/false);
        state.SetIterationTime(absl::ToDoubleSeconds(*time));
      }
      state.SetItemsProcessed(state.iterations() * kHarnessCases);
    };
    const std::string stem =
        absl::StrCat(kByJobs[jobs], "/", subject->name(), "/generated");
    benchmark::RegisterBenchmark(stem.c_str(), measure)
        ->Arg(kHarnessCases)
        ->UseManualTime()
        ->Unit(benchmark::kMicrosecond);
  }
}

void Suite::AddEvaluation() {
  std::vector<EvaluationWorkload> workloads = EvaluationWorkloads(subjects_);
  for (const auto more : {GeneratedCaseWorkloads, PlanningWorkloads})
    std::ranges::move(more(subjects_), std::back_inserter(workloads));
  for (const EvaluationWorkload& workload : workloads) {
    const auto measure = [this, workload](benchmark::State& state) {
      workload_ = nullptr;
      const auto run = workload.set_up();
      saw_wrong_answer_ |= absl::IsInvalidArgument(run.status());
      if (!run.ok()) return Fail(state, run.status(), /*is_fitted=*/false);
      state.counters["max_bytes_used"] = PeakBytesOf(*run);
      while (state.KeepRunning()) (*run)();
    };
    benchmark::RegisterBenchmark(workload.name.c_str(), measure)
        ->Arg(workload.size)
        ->Unit(benchmark::kMicrosecond);
  }
}

void Suite::AddThroughput() {
  std::vector<ThroughputWorkload> workloads = CompileWorkloads();
  for (const auto more : {FuzzWorkloads, CheckWorkloads})
    std::ranges::move(more(*subjects_.front()), std::back_inserter(workloads));
  for (const ThroughputWorkload& workload : workloads) {
    const auto measure = [this, workload](benchmark::State& state) {
      while (state.KeepRunning()) {
        const absl::StatusOr<Effort> effort = workload.run();
        if (!effort.ok())
          return Fail(state, effort.status(), /*is_fitted=*/false);
        state.SetIterationTime(absl::ToDoubleSeconds(effort->time));
        if (const std::optional<int64_t> bytes = effort->peak_bytes)
          state.counters["max_bytes_used"] = *bytes;
      }
      state.SetItemsProcessed(state.iterations() * workload.size);
    };
    benchmark::RegisterBenchmark(workload.name.c_str(), measure)
        ->Arg(workload.size)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  }
}

absl::Status Suite::Enter(const Key& key) {
  if (workload_ != nullptr && entered_ == key) return absl::OkStatus();
  workload_ = nullptr;
  std::unique_ptr<Workload> workload = key.operation->make();
  HLOFUZZ_RETURN_IF_ERROR(workload->SetUp(*key.subject, *key.input));
  HLOFUZZ_RETURN_IF_ERROR(workload->Reset());
  if (peak_bytes_.contains(key)) {
    // So that no repetition pays for cold caches, or for tables made on demand.
    workload->Run();
  } else {
    const int64_t bytes = PeakBytesOf([&] { workload->Run(); });
    if (const Workload::Mistake mistake = CheckQuietly(*workload)) {
      saw_wrong_answer_ = true;
      return Invalid(key.operation->name, " on ", key.subject->name(),
                     " gave a wrong answer for ", key.input->name(), ": ",
                     *mistake);
    }
    peak_bytes_[key] = bytes;
  }
  workload_ = std::move(workload);
  entered_ = key;
  return absl::OkStatus();
}

absl::Status Suite::Measure(benchmark::State& state, const Key& key) {
  HLOFUZZ_RETURN_IF_ERROR(Enter(key));
  const bool needs_reset = workload_->needs_reset();
  while (state.KeepRunning()) {
    if (needs_reset) {
      state.PauseTiming();
      const absl::Status status = workload_->Reset();
      state.ResumeTiming();
      HLOFUZZ_RETURN_IF_ERROR(status);
    }
    workload_->Run();
  }
  state.SetComplexityN(key.input->size());
  // The name under which Google Benchmark's own memory managers report.
  state.counters["max_bytes_used"] = peak_bytes_.at(key);
  return absl::OkStatus();
}

void Suite::Fail(benchmark::State& state, const absl::Status& status,
                 bool is_fitted) {
  saw_error_ = true;
  std::cerr << "hlofuzz: " << OneLine(status.message()) << "\n";
  // Google Benchmark 1.9 crashes in fitting a family whose runs all failed.
  if (is_fitted) std::exit(exit_status());
  state.SkipWithError(OneLine(status.message()).c_str());
}

}  // namespace hlofuzz::bench
