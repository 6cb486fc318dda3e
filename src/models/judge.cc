#include "models/judge.h"

#include <deque>
#include <set>

#include "base/status.h"
#include "base/text.h"
#include "models/agreement.h"
#include "models/control_flow.h"
#include "models/coverage.h"
#include "models/cuts.h"
#include "models/operations.h"
#include "models/tuples.h"

namespace hlofuzz::models {

namespace {

// The reference takes about so many steps a second.
constexpr double kStepsPerSecond = 2e7;
// A program within these is first judged whole.
constexpr double kStepsOfWhole = kStepsPerSecond;
// For all the pieces of a program, unless time is short.
constexpr double kStepsOfPieces = 15 * kStepsPerSecond;
constexpr double kLeastStepsOfPiece = 3e4;

constexpr char kChangesInPieces[] =
    "its results change when it is compiled in pieces";

// One program or body.
class Assessment {
 public:
  // `share` is how much of the outermost results its own stand for.
  struct Job {
    Task task;
    double share;
    double steps;
  };

  Assessment(Runner& runner, const Job& job, Coverage& coverage,
             Judgement& judgement, std::deque<Job>& jobs)
      : runner_(runner),
        job_(job),
        coverage_(coverage),
        judgement_(judgement),
        jobs_(jobs) {
    for (InstructionId id : results_) {
      elements_in_results_[id] += ArrayOf(module_[id])->size();
      elements_ += ArrayOf(module_[id])->size();
    }
  }

  void Run() {
    if (StepsOf(module_) <= kStepsOfWhole && JudgeWhole()) return;
    if (const absl::Status observed = ObserveCuts(); !observed.ok())
      return coverage_.NoteReason(std::string(observed.message()),
                                  module_.InstructionCount());
    JudgePieces([](InstructionId) { return true; });
    if (!judgement_.fault) JudgeLoosePiecesFinely();
    for (const Comparison& each : loose_)
      coverage_.NoteReason(each.why_unjudged, std::ssize(each.computed));
    if (has_given_up_cuts_ && !loose_.empty())
      judgement_.doubt = kChangesInPieces;
  }

 private:
  void JudgePieces(absl::FunctionRef<bool(InstructionId)> is_wanted) {
    // The elements of a tuple are computed together.
    std::map<InstructionId, IdList> groups;
    for (const auto& [id, value] : values_) {
      if (is_wanted(id)) groups[ProducerOf(module_, id)].push_back(id);
    }
    size_t done = 0;
    for (auto& [producer, targets] : groups) {
      if (judgement_.fault) return;
      if (runner_.MustStop())
        return coverage_.NoteReason(kOutOfTime, module_.InstructionCount());
      runner_.Report(
          absl::StrCat("judging piece ", ++done, " of ", groups.size()));
      std::ranges::sort(targets);
      const double steps =
          std::min(job_.steps, absl::ToDoubleSeconds(runner_.time_left()) *
                                   kStepsPerSecond / 2);
      JudgePiece(targets, std::max(steps / static_cast<double>(groups.size()),
                                   kLeastStepsOfPiece));
    }
  }

  // One instruction at a time. That undoes their fusions, so it only counts if
  // the program's results stay the same.
  void JudgeLoosePiecesFinely() {
    const std::vector<bool> is_cuttable = FindCuttable(module_);
    IdSet members;
    std::set<InstructionId> finer(cuts_.begin(), cuts_.end());
    for (const Comparison& piece : loose_) {
      for (InstructionId id : piece.computed) {
        members.insert(id);
        if (is_cuttable[id] && !IsView(module_[id]) &&
            !module_[id].operands.empty())
          finer.insert(id);
      }
    }
    if (finer.size() == cuts_.size() ||
        !ObserveAndAgree(IdList(finer.begin(), finer.end())).value_or(false))
      return;
    cuts_.insert(finer.begin(), finer.end());
    loose_.clear();
    JudgePieces([&](InstructionId id) { return members.contains(id); });
  }

  // Returns whether that settles it.
  bool JudgeWhole() {
    runner_.Report("judging the program whole");
    const Values values = ValuesOf(invocation_, job_.task.results);
    const Comparison whole =
        Compare({module_, results_, {}, values, kStepsOfWhole});
    if (whole.wrong) {
      if (job_.task.in_place) {
        Suspect(invocation_, *whole.wrong);
      } else {
        judgement_.fault = {invocation_, *whole.wrong};
      }
    } else if (whole.why_unjudged.empty()) {
      Credit(results_, whole);
    }
    return whole.wrong || whole.why_unjudged.empty();
  }

  // Returns whether the results are still the same.
  absl::StatusOr<bool> ObserveAndAgree(IdSpan cuts) {
    runner_.Report("computing intermediate values");
    IdList shown = results_;
    shown.insert(shown.end(), cuts.begin(), cuts.end());
    values_.clear();
    HLOFUZZ_ASSIGN_OR_RETURN(values_, runner_.Observe(invocation_, shown));
    for (size_t i = 0; i < results_.size(); ++i) {
      if (!agreement_.Holds(i, values_.at(results_[i]))) return false;
    }
    return true;
  }

  // A value that is made a result may be compiled in another way, which could
  // hide a fault. So cuts that change the results are given up.
  absl::Status ObserveCuts() {
    constexpr int kMostGivenUp = 3;
    std::vector<InstructionId> cuts = ChooseCuts(module_);
    const auto agrees_with = [&](size_t count) {
      return ObserveAndAgree(IdSpan(cuts).first(count));
    };
    for (int given_up = 0;; ++given_up) {
      HLOFUZZ_ASSIGN_OR_RETURN(const bool agrees, agrees_with(cuts.size()));
      if (agrees) break;
      if (given_up == kMostGivenUp || cuts.empty() ||
          !agrees_with(0).value_or(false)) {
        if (job_.task.in_place)
          judgement_.fault = FaultOf(runner_, *job_.task.in_place);
        judgement_.doubt = kChangesInPieces;
        HLOFUZZ_RETURN_IF_ERROR(agrees_with(cuts.size()).status());
        break;
      }
      size_t low = 0;
      for (size_t high = cuts.size(); low + 1 < high;) {
        const size_t middle = (low + high) / 2;
        (agrees_with(middle).value_or(false) ? low : high) = middle;
      }
      cuts.erase(cuts.begin() + static_cast<ptrdiff_t>(low));
      has_given_up_cuts_ = true;
    }
    cuts_.insert(cuts.begin(), cuts.end());
    return absl::OkStatus();
  }

  void JudgePiece(IdSpan targets, double steps) {
    Question question = {module_, targets, cuts_, values_, steps};
    Comparison comparison = Compare(question);
    if (comparison.wrong) {
      question.allows_excess_precision = true;
      comparison = Compare(question);
    }
    if (comparison.wrong) {
      judgement_.fault = Confirm(runner_, invocation_, targets, cuts_, values_);
      if (judgement_.fault) return;
      // XLA may compute a value twice, and round it otherwise for its user.
      IdSet earlier = cuts_;
      for (const Part& input : Piece::Of(module_, targets, cuts_).inputs)
        earlier.erase(input.id);
      comparison = Compare({module_, targets, earlier, values_, steps, true});
      if (comparison.wrong) return Suspect(invocation_, *comparison.wrong);
    }
    if (comparison.why_unjudged.empty()) return Credit(targets, comparison);
    if (IsOneOf(module_[ProducerOf(module_, targets[0])].opcode,
                {"conditional", "while"}))
      return GoInside(targets, comparison);
    loose_.push_back(std::move(comparison));
  }

  void GoInside(IdSpan targets, const Comparison& comparison) {
    runner_.Report("running a loop or branch step by step");
    absl::StatusOr<Inside> inside =
        LookInside(runner_, invocation_, targets, cuts_, values_);
    if (!inside.ok())
      return coverage_.NoteReason(std::string(inside.status().message()),
                                  module_.InstructionCount());
    if (inside->suspect) {
      judgement_.fault = Confirm(runner_, invocation_, targets, cuts_, values_);
      if (!judgement_.fault)
        judgement_.fault = FaultOf(runner_, *inside->suspect);
      judgement_.doubt =
          "a loop or branch gives other results when it is run step by step";
    }
    coverage_.AddJudged(module_, comparison.computed);
    for (ComputationId id : inside->not_run)
      coverage_.AddNotRun(module_.computations[id].name);
    double share = 0;
    for (InstructionId id : targets) share += ShareOf(id);
    for (Task& task : inside->tasks) {
      const bool is_last = &task == &inside->tasks.back();
      jobs_.push_back({std::move(task), is_last ? share : 0, job_.steps / 4});
    }
  }

  void Suspect(const Invocation& invocation, const Failure& failure) {
    judgement_.fault = FaultOf(runner_, invocation);
    if (!judgement_.fault && job_.task.in_place)
      judgement_.fault = FaultOf(runner_, *job_.task.in_place);
    judgement_.doubt =
        absl::StrCat(failure.actual, " where ", failure.expected,
                     ", but no part of the program shows that alone");
  }

  double ShareOf(InstructionId id) {
    return job_.share * static_cast<double>(elements_in_results_[id]) /
           static_cast<double>(std::max<int64_t>(elements_, 1));
  }

  void Credit(IdSpan targets, const Comparison& comparison) {
    coverage_.AddJudged(module_, comparison.computed);
    coverage_.AddCallees(module_, comparison.computed, comparison.called);
    for (size_t i = 0; i < targets.size(); ++i) {
      const int64_t size =
          std::max<int64_t>(ArrayOf(module_[targets[i]])->size(), 1);
      judgement_.judged += ShareOf(targets[i]) *
                           static_cast<double>(comparison.elements[i]) /
                           static_cast<double>(size);
      elements_in_results_[targets[i]] = 0;
    }
  }

  Runner& runner_;
  const Job& job_;
  Coverage& coverage_;
  Judgement& judgement_;
  std::deque<Job>& jobs_;
  const Invocation& invocation_ = job_.task.invocation;
  const Module& module_ = invocation_.program.module;
  const IdList& results_ = ResultsOf(module_);
  // Those that haven't been credited yet, and all.
  absl::flat_hash_map<InstructionId, int64_t> elements_in_results_;
  int64_t elements_ = 0;
  IdSet cuts_;
  bool has_given_up_cuts_ = false;
  Values values_;
  Agreement agreement_{runner_, invocation_, job_.task.results};
  // The pieces that weren't judged.
  std::vector<Comparison> loose_;
};

}  // namespace

absl::StatusOr<Judgement> Judge(Runner& runner, const Invocation& invocation) {
  runner.Report("compiling");
  HLOFUZZ_ASSIGN_OR_RETURN(Execution execution, runner.Run(invocation));
  Judgement judgement;
  if (execution.failure) judgement.fault = {invocation, *execution.failure};
  Coverage coverage(invocation.program.module);
  std::deque<Assessment::Job> jobs;
  jobs.push_back(
      {{invocation, std::move(execution.results)}, 1, kStepsOfPieces});
  for (; !jobs.empty() && !judgement.fault; jobs.pop_front())
    Assessment(runner, jobs.front(), coverage, judgement, jobs).Run();
  std::tie(judgement.judged_instructions, judgement.instructions) =
      coverage.Count();
  judgement.reason = coverage.MainReason();
  // The shares were rounded as they were summed.
  if (judgement.judged > 1 - 1e-12) judgement.judged = 1;
  return judgement;
}

}  // namespace hlofuzz::models
