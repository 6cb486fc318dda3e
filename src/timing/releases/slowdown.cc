#include "timing/releases/slowdown.h"

#include "absl/time/clock.h"
#include "base/interrupt.h"
#include "models/arguments.h"
#include "properties/programs/resize.h"
#include "properties/programs/shrinks.h"
#include "reduce/reducer.h"
#include "timing/statistics.h"
#include "timing/tables.h"

namespace hlofuzz::timing {
namespace {

constexpr char kReduced[] = "program";

struct Figure {
  const char* name;
  std::string (*benchmark_of)(const std::string&);
  std::vector<double> Series::* values;
  // A smaller difference is what any program would show.
  double least_difference;

  bool is_time() const { return values == &Series::nanoseconds; }
};

constexpr Figure kFigures[] = {
    {"run time", RunBenchmarkOf, &Series::nanoseconds, 2e5},
    {"compile time", CompileBenchmarkOf, &Series::nanoseconds, 3e7},
    {"planned memory", RunBenchmarkOf, &Series::peak_bytes, 1},
    {"the compiler's memory", CompileBenchmarkOf, &Series::peak_bytes, 1}};

// The medians of a figure on the two sides.
struct Levels {
  double before;
  double after;

  double ratio() const { return after / std::max(before, 1.0); }
};

std::optional<Levels> LevelsOf(const Rounds& rounds, const Figure& figure) {
  double medians[2];
  for (size_t side : {0, 1}) {
    Series series = rounds.ReportOf(side)
                        .measurements.by_name[figure.benchmark_of(kReduced)];
    if (!series.error.empty() || series.nanoseconds.empty())
      return std::nullopt;
    medians[side] = Median(series.*figure.values);
  }
  return Levels{medians[0], medians[1]};
}

// A slowdown comes before any rise in memory.
const Figure* WorstOf(const Rounds& rounds) {
  const std::vector<Change> changes = rounds.Compare().changes;
  const Figure* worst = nullptr;
  for (const Figure& figure : kFigures) {
    const auto change = std::ranges::find(
        changes, figure.benchmark_of(kReduced), &Change::name);
    if (change == changes.end() ||
        !(figure.is_time() ? change->time == Change::Time::kSlower
                           : change->takes_more_memory))
      continue;
    if (worst == nullptr ||
        (worst->is_time() == figure.is_time() &&
         LevelsOf(rounds, figure).value_or(Levels()).ratio() >
             LevelsOf(rounds, *worst).value_or(Levels()).ratio()))
      worst = &figure;
  }
  return worst;
}

class SlowdownReducer {
 public:
  SlowdownReducer(RoundsPlan plan, const Figure& figure, Levels levels,
                  const models::Program& program)
      : plan_(std::move(plan)), figure_(figure), original_(program) {
    const Thresholds& thresholds = plan_.thresholds;
    // Above the threshold, so that noise cannot lead the search astray.
    least_ratio_ =
        1 + std::max(figure.is_time() ? thresholds.time : thresholds.memory,
                     std::min(levels.ratio() - 1, 1.0) * 2 / 3);
    least_difference_ =
        std::min(figure.least_difference, (levels.after - levels.before) / 2);
    plan_.least_time = std::min(plan_.least_time, absl::Milliseconds(20));
    plan_.on_progress = nullptr;
  }

  Slowdown Describe(models::Program program, Levels levels) const {
    const auto describe = [&](double value) {
      return figure_.is_time() ? DescribeSeconds(value * 1e-9)
                               : DescribeBytes(value);
    };
    return {
        figure_.name,
        absl::StrCat(describe(levels.before), " -> ", describe(levels.after),
                     " (", DescribeRatio(levels.ratio()), ")"),
        std::move(program)};
  }

  // Most candidates lose it, and those are told in one round.
  std::optional<Slowdown> Try(const Module& module) {
    constexpr int kRounds = 3;
    absl::StatusOr<models::Program> program = models::Program::Of(module, "");
    if (!program.ok()) return std::nullopt;
    program->shardy_mesh = original_.shardy_mesh;
    program->donated = original_.donated;
    auto rounds = std::make_unique<Rounds>(plan_);
    if (!rounds
             ->Add(kReduced,
                   {*program, models::DrawArguments(program->module,
                                                    models::Style::kUsual, 0)})
             .ok())
      return std::nullopt;
    std::optional<Levels> levels;
    for (int round = 0; round < kRounds; ++round) {
      levels =
          rounds->RunRound().ok() ? LevelsOf(*rounds, figure_) : std::nullopt;
      if (!levels || levels->ratio() < least_ratio_ ||
          levels->after - levels->before < least_difference_)
        return std::nullopt;
    }
    last_ = std::move(rounds);
    return Describe(*std::move(program), levels.value_or(Levels()));
  }

  // Those of the last candidate that kept it, or null.
  Rounds* last() { return last_.get(); }

 private:
  RoundsPlan plan_;
  const Figure& figure_;
  const models::Program& original_;
  double least_ratio_;
  double least_difference_;
  std::unique_ptr<Rounds> last_;
};

absl::Status WhyNoSlowdown(const RoundsPlan& plan, const Rounds& rounds) {
  for (size_t side : {0, 1}) {
    for (const auto& [name, series] :
         rounds.ReportOf(side).measurements.by_name) {
      if (!series.error.empty())
        return Invalid("it fails on ", plan.sides[side]->description(), ": ",
                       series.error);
    }
  }
  return Invalid("there is nothing to reduce: it is no slower on ",
                 plan.sides[1]->description(), ", and takes no more memory");
}

}  // namespace

absl::StatusOr<Slowdown> ReduceSlowdown(
    const RoundsPlan& plan, const models::Invocation& invocation,
    absl::Time deadline, absl::FunctionRef<void(const Slowdown&)> on_smaller) {
  Rounds whole(plan);
  HLOFUZZ_RETURN_IF_ERROR(whole.Add(kReduced, invocation));
  const absl::Time start = absl::Now();
  HLOFUZZ_RETURN_IF_ERROR(whole.Run());
  const Figure* figure = WorstOf(whole);
  if (figure == nullptr) return WhyNoSlowdown(plan, whole);

  // A candidate may have lost the condition that ends its loop.
  RoundsPlan limited = plan;
  limited.limit = absl::Seconds(10) + 2 * (absl::Now() - start) / plan.rounds;
  const Levels levels = LevelsOf(whole, *figure).value_or(Levels());
  SlowdownReducer reducer(limited, *figure, levels, invocation.program);
  Slowdown best = reducer.Describe(invocation.program, levels);
  on_smaller(best);
  std::vector<Shrink> shrinks = ProgramShrinks();
  std::ranges::copy(ResizingShrinks(), std::back_inserter(shrinks));
  Reduce(
      {invocation.program.module}, shrinks,
      [&](const Case& candidate) {
        plan.on_progress(
            absl::StrCat("reducing: ", best.program.module.InstructionCount(),
                         " instructions"));
        std::optional<Slowdown> smaller = reducer.Try(candidate.module);
        if (!smaller) return false;
        on_smaller(best = *std::move(smaller));
        return true;
      },
      [&] { return Interrupted() || absl::Now() > deadline; });
  if (figure->is_time())
    best.parts = (reducer.last() ? *reducer.last() : whole)
                     .Explain(figure->benchmark_of(kReduced))
                     .value_or("");
  return best;
}

}  // namespace hlofuzz::timing
