#include "runner/fuzzing/campaign.h"

#include <deque>
#include <map>
#include <set>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "base/files.h"
#include "base/interrupt.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "properties/programs/elements.h"
#include "runner/fuzzing/artifact_folder.h"
#include "runner/fuzzing/counters.h"
#include "subject/origin.h"

namespace hlofuzz {
namespace {

namespace fs = std::filesystem;

// A turn starts by running the whole corpus, which takes about a second. In
// another process it takes minutes, so such a target has just one turn.
constexpr absl::Duration kShortestTurn = absl::Seconds(1);
constexpr absl::Duration kLongestTurn = absl::Minutes(5);

// What a target takes before any case: the library, ASan and the corpus.
constexpr int kOwnMegabytes = 512;

// libFuzzer's status lines have "cov: 1234", and count signals only in "ft".
int64_t EdgesIn(absl::string_view log, const Subject& subject) {
  const absl::string_view label =
      Offers<Signalling>(subject) ? " ft: " : " cov: ";
  const size_t start = log.rfind(label);
  if (start == absl::string_view::npos) return 0;
  log.remove_prefix(start + label.size());
  int64_t edges = 0;
  return absl::SimpleAtoi(log.substr(0, log.find(' ')), &edges) ? edges : 0;
}

class FuzzCampaign {
 public:
  FuzzCampaign(const Settings& settings, const FuzzPlan& plan, Fuzzers& fuzzers,
               Results& results, Observer& observer)
      : settings_(settings),
        plan_(plan),
        fuzzers_(fuzzers),
        results_(results),
        observer_(observer),
        out_(fs::absolute(settings.out_folder)),
        corpus_(out_ / "corpus"),
        triage_(settings, fuzzers, results, observer),
        recorder_(settings, results, observer),
        jobs_(settings.jobs) {}

  absl::Status Run() {
    HLOFUZZ_RETURN_IF_ERROR(Prepare());
    absl::Status status = Loop();
    for (Job& job : jobs_) {
      if (!job.process.running()) continue;
      job.process.Kill();
      EndTurn(job);
    }
    CountCases();
    // A process may have saved an input since the last look.
    while (status.ok() && !MustStop()) {
      const absl::StatusOr<bool> found = TriageOne();
      status = found.status();
      if (!found.value_or(false)) break;
    }
    for (const Runner& runner : runners_) Report(runner);
    return status;
  }

 private:
  // A target, and what has become of it.
  struct Runner {
    Target target;
    ArtifactFolder artifacts;
    FuzzedTarget totals;
    int turns = 0;
    int busy_jobs = 0;
    std::map<std::string, int64_t> failures_by_id;
    // Known defects that have ended its process.
    std::set<std::string> avoided;
  };
  struct Job {
    Subprocess process;
    FuzzCounters* counters = nullptr;
    std::string counters_path;
    std::string log;
    Runner* runner = nullptr;
    absl::Time start;
  };

  absl::Status Prepare() {
    for (const Target& target : plan_.targets) {
      HLOFUZZ_RETURN_IF_ERROR(corpus_.Create(target));
      runners_.push_back({target, {out_, target, triage_, results_}});
      HLOFUZZ_RETURN_IF_ERROR(runners_.back().artifacts.Open());
    }
    HLOFUZZ_RETURN_IF_ERROR(CreateFolder(out_ / "logs"));
    for (size_t i = 0; i < jobs_.size(); ++i) {
      jobs_[i].counters_path =
          out_ / "logs" / absl::StrCat("job-", i, ".counters");
      HLOFUZZ_ASSIGN_OR_RETURN(jobs_[i].counters,
                               FuzzCounters::Map(jobs_[i].counters_path));
    }
    return absl::OkStatus();
  }

  bool MustStop() const {
    return Interrupted() || settings_.FailedFast(results_);
  }

  absl::Status Loop() {
    while (!MustStop()) {
      HLOFUZZ_RETURN_IF_ERROR(Tend());
      if (std::ranges::all_of(runners_,
                              [](auto& r) { return r.busy_jobs == 0; })) {
        break;
      }
      HLOFUZZ_ASSIGN_OR_RETURN(const bool found, TriageOne());
      if (!found) absl::SleepFor(absl::Milliseconds(50));
      observer_.OnProgress(results_, "");
    }
    return absl::OkStatus();
  }

  // Looks after processes that have ended, and starts new ones.
  absl::Status Tend() {
    for (Job& job : jobs_) {
      const std::optional<bool> succeeded =
          job.process.running() ? job.process.Poll() : std::nullopt;
      if (succeeded) {
        EndTurn(job);
        if (!*succeeded) HLOFUZZ_RETURN_IF_ERROR(OnDeath(job));
      }
      if (!job.process.running()) HLOFUZZ_RETURN_IF_ERROR(StartTurn(job));
    }
    CountCases();
    return absl::OkStatus();
  }

  void CountCases() {
    results_.cases = 0;
    for (const Runner& runner : runners_) {
      results_.cases += runner.totals.executions;
    }
    for (const Job& job : jobs_) {
      if (job.process.running()) results_.cases += job.counters->executions;
    }
  }

  absl::Duration TimeLeft() const {
    return results_.start + plan_.time - absl::Now();
  }

  // The one that has had the least.
  Runner* NextRunner() {
    Runner* next = nullptr;
    const auto had = [](const Runner& runner) {
      return std::tuple(runner.turns > 0, runner.busy_jobs,
                        runner.totals.seconds);
    };
    for (Runner& runner : runners_) {
      // With a count, a target's turns follow each other, and so are the same
      // every time.
      const bool has_enough =
          plan_.executions && (runner.busy_jobs > 0 ||
                               runner.totals.executions >= *plan_.executions);
      if (has_enough || (runner.turns > 0 && TimeLeft() < kShortestTurn)) {
        continue;
      }
      if (next == nullptr || had(runner) < had(*next)) next = &runner;
    }
    return next;
  }

  std::vector<std::string> FlagsOf(const Runner& runner) const {
    const uint64_t seed =
        StableHash(runner.target.name(), plan_.seed + runner.turns);
    const bool is_external = Offers<External>(*runner.target.subject);
    // What is left of its share. libFuzzer stops a second late.
    const absl::Duration turn =
        std::min({plan_.time * jobs_.size() / runners_.size() -
                      absl::Seconds(runner.totals.seconds),
                  TimeLeft(), is_external ? TimeLeft() : kLongestTurn}) -
        absl::Seconds(1);
    std::vector<std::string> flags = {
        // For 0, libFuzzer would draw its own.
        absl::StrCat("-seed=", seed % INT32_MAX + 1),
        absl::StrCat("-rss_limit_mb=",
                     kOwnMegabytes + (settings_.limits.memory_bytes >> 20)),
        "-artifact_prefix=" + (runner.artifacts.path() / "").string(),
        "--artifacts=" + runner.artifacts.path().string()};
    if (is_external) {
      flags.push_back("--time=" +
                      absl::FormatDuration(std::max(turn, kShortestTurn)));
      AddLimitFlags(settings_.limits, flags);
    } else {
      flags.push_back(absl::StrCat(
          "-timeout=", 1 + absl::ToInt64Seconds(settings_.limits.time)));
    }
    if (plan_.time != absl::InfiniteDuration()) {
      flags.push_back(
          absl::StrCat("-max_total_time=",
                       absl::ToInt64Seconds(std::max(turn, kShortestTurn))));
    }
    if (plan_.executions) {
      flags.insert(flags.end(),
                   {absl::StrCat("-runs=",
                                 std::min<int64_t>(*plan_.executions -
                                                       runner.totals.executions,
                                                   INT32_MAX)),
                    "-reload=0", "-entropic_scale_per_exec_time=0"});
    }
    if (!runner.avoided.empty()) {
      flags.push_back("--avoid=" + absl::StrJoin(runner.avoided, ","));
    }
    if (!settings_.release.empty())
      flags.push_back("--release=" + Fuzzers::ReleasedProgram());
    if (settings_.treat_known_as_new) flags.emplace_back("--no-known");
    if (plan_.mutates_bytes_only) flags.emplace_back("--bytes-only");
    return flags;
  }

  absl::Status StartTurn(Job& job) {
    *job.counters = {};
    Runner* runner = NextRunner();
    if (runner == nullptr) return absl::OkStatus();
    const Target& target = runner->target;
    HLOFUZZ_ASSIGN_OR_RETURN(auto command, fuzzers_.CommandOf(target));
    for (const std::string& flag : FlagsOf(*runner)) command.push_back(flag);
    command.insert(command.end(),
                   {"--counters=" + job.counters_path, corpus_.Of(target)});
    if (const std::string seeds = plan_.seeds.Of(*target.property);
        IsFolder(seeds)) {
      command.push_back(fs::absolute(seeds));
    }
    job.log = out_ / "logs" /
              absl::StrCat(target.name(), ".", &job - jobs_.data(), ".log");
    job.runner = runner;
    job.start = absl::Now();
    ++runner->turns;
    ++runner->busy_jobs;
    return job.process.Start(InEnvironmentOf(target, command), job.log);
  }

  void EndTurn(Job& job) {
    Runner& runner = *job.runner;
    FuzzedTarget& totals = runner.totals;
    --runner.busy_jobs;
    totals.executions += job.counters->executions;
    totals.seconds += absl::ToDoubleSeconds(absl::Now() - job.start);
    totals.seconds_on_known += job.counters->nanoseconds_on_known * 1e-9;
    totals.edges = std::max(
        totals.edges,
        EdgesIn(ReadFile(job.log).value_or(""), *runner.target.subject));
    for (const FuzzCounters::Failures& entry : job.counters->failures) {
      if (entry.count > 0) runner.failures_by_id[entry.id] += entry.count;
    }
    for (const FuzzCounters::Failures& entry : job.counters->elements) {
      if (entry.count > 0)
        results_.AddCounters({{ElementKey(entry.id), entry.count}});
    }
    for (const bool is_partial : {false, true}) {
      for (const FuzzCounters::Failures& entry :
           job.counters->skips[is_partial]) {
        if (entry.count > 0)
          results_.AddSkipped(
              {runner.target.property->name, runner.target.subject->name(),
               entry.id, is_partial},
              entry.count);
      }
    }
  }

  // libFuzzer says where it has saved the input that ended it.
  absl::Status OnDeath(Job& job) {
    const absl::Time end = absl::Now();
    const std::string log = ReadFile(job.log).value_or("");
    const size_t start = log.rfind("Test unit written to ");
    if (start == std::string::npos) {
      if (Interrupted()) return absl::OkStatus();
      return absl::InternalError(absl::StrCat(job.log, ": ", EndOf(log)));
    }
    const fs::path path = log.substr(start, log.find('\n', start) - start);
    Runner& runner = *job.runner;
    const std::string name = path.filename();
    HLOFUZZ_RETURN_IF_ERROR(runner.artifacts.Triage(name));
    ++runner.failures_by_id[name];
    // The fatal input, its triage, and a start that must now be repeated.
    if (const Finding* finding =
            recorder_.FindingNamed(runner.artifacts.findings().at(name));
        finding != nullptr && !finding->is_new) {
      if (runner.avoided.insert(finding->id).second) {
        results_.warnings.push_back(absl::StrCat(
            runner.target.name(), " cannot survive ", finding->id,
            ", so it skipped inputs with that defect's trigger from then on"));
      }
      const FuzzCounters& counters = *job.counters;
      const absl::Time running =
          counters.first_mutation_at == 0
              ? end
              : absl::FromUnixNanos(counters.first_mutation_at);
      runner.totals.seconds_on_known += absl::ToDoubleSeconds(
          absl::Now() - absl::FromUnixNanos(counters.last_execution_at) +
          (running - job.start));
    }
    return absl::OkStatus();
  }

  // Returns whether there was one.
  absl::StatusOr<bool> TriageOne() {
    for (Runner& runner : runners_) {
      HLOFUZZ_ASSIGN_OR_RETURN(const auto names, runner.artifacts.Untriaged());
      for (const std::string& name : names) {
        // libFuzzer's own are whole only once their process has ended.
        if (IsWrittenByLibFuzzer(name) && runner.busy_jobs > 0) continue;
        HLOFUZZ_RETURN_IF_ERROR(runner.artifacts.Triage(name));
        return true;
      }
    }
    return false;
  }

  void Report(const Runner& runner) {
    const Target& target = runner.target;
    FuzzedTarget totals = runner.totals;
    totals.subject = target.subject->name();
    totals.property = target.property->name;
    results_.fuzzed.push_back(totals);
    results_.cases_by_property_and_subject[{totals.property, totals.subject}] =
        totals.executions;
    if (const auto left = runner.artifacts.Untriaged();
        left.ok() && !left->empty()) {
      results_.warnings.push_back(absl::StrCat(
          runner.artifacts.path().string(), " has ",
          Counted(left->size(), "input"), " for the next campaign to triage"));
    }
    const auto& triaged = runner.artifacts.findings();
    std::map<std::string, int64_t> counts = runner.failures_by_id;
    for (const auto& [name, id] : triaged) counts.emplace(name, 1);
    for (const auto& [name, count] : counts) {
      const std::string& id = triaged.contains(name) ? triaged.at(name) : name;
      if (Finding* finding = recorder_.FindingNamed(id)) {
        recorder_.Count(*finding, count);
      } else if (const KnownDefect* defect = recorder_.DefectNamed(id);
                 defect != nullptr && !settings_.treat_known_as_new) {
        recorder_.Record(Recorder::Describe(*defect), count);
      }
    }
  }

  const Settings& settings_;
  const FuzzPlan& plan_;
  Fuzzers& fuzzers_;
  Results& results_;
  Observer& observer_;
  const fs::path out_;
  const InputFolder corpus_;
  ArtifactTriage triage_;
  Recorder recorder_;
  std::deque<Runner> runners_;
  std::vector<Job> jobs_;
};

}  // namespace

absl::Status RunFuzzCampaign(const Settings& settings, const FuzzPlan& plan,
                             Fuzzers& fuzzers, Results& results,
                             Observer& observer) {
  return FuzzCampaign(settings, plan, fuzzers, results, observer).Run();
}

}  // namespace hlofuzz
