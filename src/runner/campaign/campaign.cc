#include "runner/campaign/campaign.h"

#include <malloc.h>
#include <poll.h>

#include <deque>
#include <map>

#include "base/interrupt.h"
#include "runner/campaign/case_triage.h"
#include "runner/process/messages.h"
#include "subject/origin.h"

namespace hlofuzz {
namespace {

// About ten milliseconds of work, against some tens of microseconds to hand
// over.
constexpr int64_t kMostCasesPerBatch = 64;
constexpr int64_t kInstructionsPerBatch = 4000;
// A case in another process may take a good part of a second.
constexpr int kMostExternalPerBatch = 4;

void AddToGroup(int64_t index, const Diagnosis& diagnosis,
                messages::BatchResult& result) {
  for (messages::FailureGroup& earlier : *result.mutable_groups()) {
    if (earlier.id() != diagnosis.id) continue;
    earlier.set_count(earlier.count() + 1);
    return;
  }
  messages::FailureGroup& group = *result.add_groups();
  group.set_index(index);
  group.set_count(1);
  group.set_id(diagnosis.id);
  *group.mutable_failure() = ToMessage(diagnosis.failure);
}

void AddSkip(int64_t index, const Outcome& outcome,
             messages::BatchResult& result) {
  messages::SkippedCase& skipped = *result.add_skipped();
  skipped.set_index(index);
  skipped.set_reason(outcome.SkipReason());
  skipped.set_is_partial(outcome.ok());
}

// In a worker.
messages::BatchResult RunBatch(const Settings& settings, const Plan& plan,
                               const messages::Batch& batch, WorkerSelf& self,
                               Sandbox* release) {
  messages::BatchResult result;
  result.set_end(batch.end());
  Counters counters;
  auto& features = *result.mutable_feature_counts();
  features.Resize(static_cast<int>(AllFeatures().back()) + 1, 0);
  for (int64_t nth = batch.first(); nth < batch.end(); ++nth) {
    self.progress() = {nth, false};
    const int64_t index = plan.shard.CaseAt(nth);
    const Target& target = plan.TargetOf(index);
    Sampler sampler = plan.SamplerOf(index);
    const Case test_case = plan.Draw(index, sampler);
    const int64_t size = test_case.module.instructions.size();
    for (Feature feature : AllFeatures())
      features[static_cast<int>(feature)] += sampler.Used(feature);
    result.set_instructions(result.instructions() + size);
    result.set_largest(std::max(result.largest(), size));

    const auto run = [&](const Case& variant) {
      self.EnterSubject(test_case.Size());
      return RunProperty(target, variant);
    };
    Outcome outcome = run(test_case);
    if (!outcome.ok() && !IsSkip(outcome.status())) {
      result.set_harness_fault(
          absl::StrCat("case ", index, " (", target.property->name, " on ",
                       target.subject->name(),
                       ") cannot be run: ", outcome.status().message()));
      break;
    }
    for (const auto& [key, amount] : outcome.counters) counters[key] += amount;
    if (outcome.kind() == Outcome::Kind::kSkipped)
      AddSkip(index, outcome, result);
    if (outcome.failure() == nullptr) continue;
    const CaseRunner on_release = [&](const Case& variant) {
      self.LeaveSubject();
      return release->Run(target, variant);
    };
    const Diagnosis diagnosis =
        Diagnose(settings.known, target, test_case, **std::move(outcome), run,
                 release ? on_release : nullptr);
    AddToGroup(index, diagnosis, result);
    if (diagnosis.HasDamagedProcess(target)) {
      result.set_end(nth + 1);
      result.set_is_worker_damaged(true);
      break;
    }
  }
  self.LeaveSubject();
  WriteCounters(counters, *result.mutable_counts());
  return result;
}

class Campaign {
 public:
  Campaign(const Settings& settings, const Plan& plan, Results& results,
           Observer& observer)
      : settings_(settings),
        plan_(plan),
        results_(results),
        observer_(observer),
        triage_(settings, plan, results, observer) {
    for (int i = 0; i < settings.jobs; ++i) {
      jobs_.emplace_back(
          [this](absl::string_view request, WorkerSelf& self) {
            return RunBatch(settings_, plan_, Parsed<messages::Batch>(request),
                            self, release_.get())
                .SerializeAsString();
          },
          settings.limits);
    }
    if (plan.module != nullptr) {
      batch_size_ =
          std::clamp<int64_t>(kInstructionsPerBatch / WeightOf(*plan.module), 1,
                              kMostCasesPerBatch);
    }
    for (const Target& target : plan.targets) {
      if (target.property->starts_programs) batch_size_ = 1;
    }
    if (!settings.release.empty())
      release_ = std::make_unique<Sandbox>(settings.release);
  }

  absl::Status Run() {
    while (!Interrupted() && !settings_.FailedFast(results_)) {
      HLOFUZZ_RETURN_IF_ERROR(Dispatch());
      if (std::ranges::none_of(jobs_, &Job::busy)) break;
      HLOFUZZ_RETURN_IF_ERROR(Collect());
      // Keeps the workers busy while failures are looked at.
      HLOFUZZ_RETURN_IF_ERROR(Dispatch());
      HLOFUZZ_RETURN_IF_ERROR(Commit(/*across_gaps=*/false));
      observer_.OnProgress(results_, plan_.source);
    }
    return Commit(/*across_gaps=*/true);
  }

 private:
  // Of the shard's own cases.
  struct Range {
    int64_t first = 0;
    int64_t end = 0;
  };
  struct Job {
    Job(Worker::Handler handler, Limits limits)
        : worker(std::move(handler), limits) {}
    bool busy() const { return range.first < range.end; }

    Worker worker;
    Range range;
    // Its process has run no earlier batch.
    bool is_fresh = true;
  };

  Range NextRange() {
    const int64_t end = plan_.shard.ShareOf(
        absl::Now() < plan_.deadline
            ? plan_.most_cases
            : std::min<int64_t>(plan_.most_cases, plan_.targets.size()));
    if (!again_.empty() && again_.begin()->first < end) {
      const auto entry = again_.extract(again_.begin());
      return {entry.key(), entry.mapped()};
    }
    const int64_t first = next_;
    for (int external = 0; next_ < std::min(end, first + batch_size_) &&
                           external < kMostExternalPerBatch;
         ++next_) {
      external +=
          Offers<External>(*plan_.TargetOf(plan_.shard.CaseAt(next_)).subject);
    }
    return {first, next_};
  }

  absl::Status Dispatch() {
    for (Job& job : jobs_) {
      if (job.busy()) continue;
      const Range range = NextRange();
      if (range.first >= range.end) break;
      HLOFUZZ_RETURN_IF_ERROR(Send(job, range));
    }
    return absl::OkStatus();
  }

  static absl::Status Send(Job& job, Range range) {
    job.range = range;
    job.is_fresh = !job.worker.running();
    messages::Batch batch;
    batch.set_first(range.first);
    batch.set_end(range.end);
    return job.worker.Send(batch.SerializeAsString());
  }

  void RunAgain(Range range) {
    if (range.first < range.end) again_[range.first] = range.end;
  }

  absl::Status Collect() {
    std::vector<pollfd> sockets;
    for (const Job& job : jobs_) {
      sockets.push_back({job.busy() ? job.worker.descriptor() : -1, POLLIN, 0});
    }
    poll(sockets.data(), sockets.size(), 100);
    for (size_t i = 0; i < jobs_.size(); ++i) {
      if (sockets[i].revents == 0) continue;
      Job& job = jobs_[i];
      const Range range = std::exchange(job.range, {});
      HLOFUZZ_ASSIGN_OR_RETURN(const Worker::Reply reply, job.worker.Receive());
      const auto* death = std::get_if<Failure>(&reply);
      HLOFUZZ_RETURN_IF_ERROR(
          death != nullptr ? OnDeath(job, range, *death)
                           : OnResult(job, range,
                                      Parsed<messages::BatchResult>(
                                          std::get<std::string>(reply))));
    }
    return absl::OkStatus();
  }

  static int64_t CurrentCase(const Job& job, Range range) {
    return std::clamp(job.worker.progress().case_index, range.first,
                      range.end - 1);
  }

  absl::Status OnResult(Job& job, Range range, messages::BatchResult result) {
    if (!result.harness_fault().empty())
      return OnHarnessFault(job, range, result.harness_fault());
    if (result.is_worker_damaged()) job.worker.Stop();
    RunAgain({result.end(), range.end});
    finished_[range.first] = std::move(result);
    return absl::OkStatus();
  }

  // An earlier case may have damaged the worker's memory, so the fault counts
  // only if a fresh process has it too.
  absl::Status OnHarnessFault(Job& job, Range range, const std::string& fault) {
    const int64_t nth = CurrentCase(job, range);
    const std::string warning = "a worker was replaced, since " + fault;
    if (job.is_fresh && nth == range.first) {
      std::erase(results_.warnings, warning);
      finished_[nth].set_harness_fault(fault);
      return absl::OkStatus();
    }
    results_.warnings.push_back(warning);
    job.worker.Stop();
    RunAgain({range.first, nth});
    return Send(job, {nth, range.end});
  }

  // The results of the batch's other cases died with the worker.
  absl::Status OnDeath(Job& job, Range range, const Failure& death) {
    int64_t nth = CurrentCase(job, range);
    if (!job.worker.progress().in_subject) {
      if (nth == range.first) {
        return OnHarnessFault(
            job, range,
            absl::StrCat("case ", plan_.shard.CaseAt(nth), " of seed ",
                         plan_.seed, " cannot be drawn: ", death.actual));
      }
      // The subject may have damaged the heap. If not, this draw fails again at
      // the start of a batch.
      --nth;
    }
    RunAgain({range.first, nth});
    RunAgain({nth + 1, range.end});
    messages::BatchResult& result = finished_[nth];
    result.set_end(nth + 1);
    messages::FailureGroup& group = *result.add_groups();
    group.set_index(plan_.shard.CaseAt(nth));
    group.set_count(1);
    *group.mutable_failure() = ToMessage(death);
    return absl::OkStatus();
  }

  absl::Status Commit(bool across_gaps) {
    while (!finished_.empty() && !settings_.FailedFast(results_) &&
           (across_gaps || finished_.begin()->first == committed_)) {
      const auto entry = finished_.extract(finished_.begin());
      const messages::BatchResult& result = entry.mapped();
      if (!result.harness_fault().empty()) {
        return absl::InternalError(result.harness_fault());
      }
      committed_ = result.end();
      Count({entry.key(), committed_}, result);
      for (const messages::FailureGroup& group : result.groups()) {
        if (settings_.FailedFast(results_)) break;
        HLOFUZZ_RETURN_IF_ERROR(
            triage_.Consider({group.index(), group.count(), group.id(),
                              FromMessage(group.failure())}));
      }
    }
    return absl::OkStatus();
  }

  void Count(Range range, const messages::BatchResult& result) {
    std::map<const Target*, int64_t> counts;
    for (int64_t nth = range.first; nth < range.end; ++nth)
      ++counts[&plan_.TargetOf(plan_.shard.CaseAt(nth))];
    for (const auto& [target, count] : counts)
      results_.AddCases(*target, count);
    for (const messages::SkippedCase& skipped : result.skipped()) {
      const Target& target = plan_.TargetOf(skipped.index());
      results_.AddSkipped({target.property->name, target.subject->name(),
                           skipped.reason(), skipped.is_partial()},
                          1);
    }
    results_.instructions += result.instructions();
    results_.largest_module =
        std::max(results_.largest_module, result.largest());
    results_.AddCounters(CountersOf(result.counts()));
    for (int i = 0; i < result.feature_counts_size(); ++i) {
      results_.cases_by_feature[i] += result.feature_counts(i);
    }
  }

  const Settings& settings_;
  const Plan& plan_;
  Results& results_;
  Observer& observer_;
  CaseTriage triage_;
  // Only workers ask it, so each starts a process of its own.
  std::unique_ptr<Sandbox> release_;
  std::deque<Job> jobs_;
  int64_t batch_size_ = kMostCasesPerBatch;

  int64_t next_ = 0;       // The first case that no worker was given.
  int64_t committed_ = 0;  // The first whose result isn't in `results_`.
  std::map<int64_t, int64_t> again_;  // Ranges that must be run again.
  std::map<int64_t, messages::BatchResult> finished_;  // By their first case.
};

}  // namespace

absl::Status RunCampaign(const Settings& settings, const Plan& plan,
                         Results& results, Observer& observer) {
  // Reading a large module leaves as much garbage again, which each worker
  // would inherit.
  if (plan.module != nullptr) malloc_trim(0);
  return Campaign(settings, plan, results, observer).Run();
}

}  // namespace hlofuzz
