#include "runner/campaign.h"

#include <poll.h>

#include <deque>
#include <map>

#include "runner/interrupt.h"
#include "runner/investigator.h"
#include "runner/messages.h"
#include "subject/passes.h"

namespace hlofuzz {
namespace {

// About ten milliseconds of work, against some tens of microseconds to hand
// over.
constexpr int64_t kMostCasesPerBatch = 64;
constexpr int64_t kInstructionsPerBatch = 4000;

void AddSighting(int64_t index, const Diagnosis& diagnosis,
                 messages::BatchResult& result) {
  for (messages::Sighting& earlier : *result.mutable_sightings()) {
    if (earlier.id() != diagnosis.id) continue;
    earlier.set_count(earlier.count() + 1);
    return;
  }
  messages::Sighting& sighting = *result.add_sightings();
  sighting.set_index(index);
  sighting.set_count(1);
  sighting.set_id(diagnosis.id);
  *sighting.mutable_failure() = ToMessage(diagnosis.failure);
}

void AddPassCounts(messages::BatchResult& result) {
  for (const auto& [pass, counts] : LastPassCounts()) {
    messages::PassCounts& added = *result.add_passes();
    added.set_pass(pass);
    added.set_programs(counts.programs);
    added.set_changed(counts.changed);
    added.set_compared(counts.compared);
  }
}

// In a worker.
messages::BatchResult RunBatch(const Settings& settings, const Plan& plan,
                               const messages::Batch& batch, WorkerSelf& self) {
  messages::BatchResult result;
  auto& features = *result.mutable_feature_counts();
  features.Resize(kFeatureCount, 0);
  for (int64_t nth = batch.first(); nth < batch.end(); ++nth) {
    self.whereabouts() = {nth, false};
    const int64_t index = plan.shard.CaseAt(nth);
    const Target& target = plan.TargetOf(index);
    Dice dice = plan.DiceOf(index);
    const Case test_case = plan.Draw(index, dice);
    const int64_t size = test_case.module.instructions.size();
    for (int i = 0; i < kFeatureCount; ++i) features[i] += dice.used()[i];
    result.set_instructions(result.instructions() + size);
    result.set_largest(std::max(result.largest(), size));

    const auto run = [&](const Case& variant) {
      self.EnterSubject(test_case.Size());
      return RunProperty(target, variant);
    };
    Outcome outcome = run(test_case);
    if (!outcome.ok()) {
      result.set_harness_fault(
          absl::StrCat("case ", index, " (", target.property->name, " on ",
                       target.subject->name(),
                       ") cannot be run: ", outcome.status().message()));
      break;
    }
    if (target.property->tests_passes()) AddPassCounts(result);
    if (!outcome->has_value()) continue;
    AddSighting(
        index,
        Diagnose(settings.known, target, test_case, **std::move(outcome), run),
        result);
  }
  self.LeaveSubject();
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
        investigator_(settings, plan, results, observer) {
    for (int i = 0; i < settings.jobs; ++i) {
      jobs_.emplace_back(
          [this](absl::string_view request, WorkerSelf& self) {
            return RunBatch(settings_, plan_, Parsed<messages::Batch>(request),
                            self)
                .SerializeAsString();
          },
          settings.limits);
    }
    if (plan.module != nullptr) {
      batch_size_ = std::clamp<int64_t>(
          kInstructionsPerBatch / plan.module->instructions.size(), 1,
          kMostCasesPerBatch);
    }
    // Each case then starts a program.
    if (PassCommand() != nullptr) batch_size_ = 1;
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
  };
  struct Finished {
    int64_t end;
    messages::BatchResult result;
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
    next_ += std::clamp<int64_t>(end - first, 0, batch_size_);
    return {first, next_};
  }

  absl::Status Dispatch() {
    for (Job& job : jobs_) {
      if (job.busy()) continue;
      job.range = NextRange();
      if (!job.busy()) break;
      messages::Batch batch;
      batch.set_first(job.range.first);
      batch.set_end(job.range.end);
      HLOFUZZ_RETURN_IF_ERROR(job.worker.Send(batch.SerializeAsString()));
    }
    return absl::OkStatus();
  }

  absl::Status Collect() {
    std::vector<pollfd> sockets;
    for (const Job& job : jobs_) {
      sockets.push_back({job.busy() ? job.worker.descriptor() : -1, POLLIN, 0});
    }
    poll(sockets.data(), sockets.size(), 100);
    for (size_t i = 0; i < jobs_.size(); ++i) {
      if (sockets[i].revents == 0) continue;
      const Range range = std::exchange(jobs_[i].range, {});
      HLOFUZZ_ASSIGN_OR_RETURN(const Worker::Reply reply,
                               jobs_[i].worker.Receive());
      if (const auto* death = std::get_if<Failure>(&reply)) {
        HLOFUZZ_RETURN_IF_ERROR(
            OnDeath(range, jobs_[i].worker.whereabouts(), *death));
      } else {
        finished_[range.first] = {range.end, Parsed<messages::BatchResult>(
                                                 std::get<std::string>(reply))};
      }
    }
    return absl::OkStatus();
  }

  // The results of the batch's other cases died with the worker.
  absl::Status OnDeath(Range range, Whereabouts whereabouts,
                       const Failure& death) {
    int64_t index =
        std::clamp(whereabouts.case_index, range.first, range.end - 1);
    if (!whereabouts.in_subject && index > range.first) {
      // The subject may have damaged the heap. If not, this draw fails again at
      // the start of a batch.
      --index;
    } else if (!whereabouts.in_subject) {
      return absl::InternalError(absl::StrCat(
          "a worker died while drawing case ", plan_.shard.CaseAt(index),
          " of seed ", plan_.seed, ": ", death.actual));
    }
    if (range.first < index) again_[range.first] = index;
    if (index + 1 < range.end) again_[index + 1] = range.end;
    Finished& finished = finished_[index] = {index + 1, {}};
    messages::Sighting& sighting = *finished.result.add_sightings();
    sighting.set_index(plan_.shard.CaseAt(index));
    sighting.set_count(1);
    *sighting.mutable_failure() = ToMessage(death);
    return absl::OkStatus();
  }

  absl::Status Commit(bool across_gaps) {
    while (!finished_.empty() && !settings_.FailedFast(results_) &&
           (across_gaps || finished_.begin()->first == committed_)) {
      const auto entry = finished_.extract(finished_.begin());
      const messages::BatchResult& result = entry.mapped().result;
      if (!result.harness_fault().empty()) {
        return absl::InternalError(result.harness_fault());
      }
      committed_ = entry.mapped().end;
      Count({entry.key(), committed_}, result);
      for (const messages::Sighting& sighting : result.sightings()) {
        if (settings_.FailedFast(results_)) break;
        HLOFUZZ_RETURN_IF_ERROR(investigator_.Consider(
            {sighting.index(), sighting.count(), sighting.id(),
             FromMessage(sighting.failure())}));
      }
    }
    return absl::OkStatus();
  }

  void Count(Range range, const messages::BatchResult& result) {
    std::map<const Target*, int64_t> counts;
    for (int64_t nth = range.first; nth < range.end; ++nth)
      ++counts[&plan_.TargetOf(plan_.shard.CaseAt(nth))];
    for (const auto& [target, count] : counts) {
      results_.cases_by_property_and_subject[{
          target->property->name, target->subject->name()}] += count;
    }
    results_.cases += range.end - range.first;
    results_.instructions += result.instructions();
    results_.largest_module =
        std::max(results_.largest_module, result.largest());
    for (const messages::PassCounts& more : result.passes()) {
      results_.passes[more.pass()] +=
          {more.programs(), more.changed(), more.compared()};
    }
    for (int i = 0; i < result.feature_counts_size(); ++i) {
      results_.cases_by_feature[i] += result.feature_counts(i);
    }
  }

  const Settings& settings_;
  const Plan& plan_;
  Results& results_;
  Observer& observer_;
  Investigator investigator_;
  std::deque<Job> jobs_;
  int64_t batch_size_ = kMostCasesPerBatch;

  int64_t next_ = 0;       // The first case that no worker was given.
  int64_t committed_ = 0;  // The first whose result isn't in `results_`.
  std::map<int64_t, int64_t> again_;  // Ranges that must be run again.
  std::map<int64_t, Finished> finished_;
};

}  // namespace

absl::Status RunCampaign(const Settings& settings, const Plan& plan,
                         Results& results, Observer& observer) {
  return Campaign(settings, plan, results, observer).Run();
}

}  // namespace hlofuzz
