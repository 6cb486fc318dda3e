#include "timing/gate.h"

#include <algorithm>

#include "timing/statistics.h"

namespace hlofuzz::timing {
namespace {

using enum Change::Time;

bool CanStandOut(size_t before, size_t after, size_t benchmarks) {
  return LeastChance(before, after) < kAlpha / benchmarks;
}

// A pair of series, and where its verdict goes.
struct Pairing {
  const Series* before;
  const Series* after;
  size_t change;
};

void JudgeMemory(const Pairing& pair, double threshold, size_t benchmarks,
                 Change& change) {
  const Sample before = pair.before->peak_bytes, after = pair.after->peak_bytes;
  if (before.empty() || after.empty()) return;
  change.memory_ratio =
      std::max(1.0, Median(after)) / std::max(1.0, Median(before));
  // Resident memory varies as time does. A count of bytes that doesn't vary
  // always stands out.
  const bool may_be_chance =
      CanStandOut(before.size(), after.size(), benchmarks) &&
      ChanceOfRankingSoHigh(before, after) >= kAlpha / benchmarks;
  change.takes_more_memory =
      *change.memory_ratio > 1 + threshold && !may_be_chance;
}

void JudgeTimes(const std::vector<Pairing>& pairs, double threshold,
                std::vector<Change>& changes) {
  std::vector<double> of_slower(pairs.size(), 1);
  std::vector<double> of_faster(pairs.size(), 1);
  for (size_t i = 0; i < pairs.size(); ++i) {
    const Sample old_times = pairs[i].before->nanoseconds;
    const Sample new_times = pairs[i].after->nanoseconds;
    Change& change = changes[pairs[i].change];
    if (!old_times.empty() && !new_times.empty())
      change.time_ratio = TypicalRatio(old_times, new_times);
    if (!CanStandOut(old_times.size(), new_times.size(), pairs.size())) {
      change.time = kTooFewRepetitions;
      continue;
    }
    of_slower[i] = ChanceOfRankingSoHigh(old_times, new_times);
    of_faster[i] = ChanceOfRankingSoHigh(new_times, old_times);
    change.chance = std::min(of_slower[i], of_faster[i]);
  }
  const std::vector<bool> slower = Significant(of_slower, kAlpha);
  const std::vector<bool> faster = Significant(of_faster, kAlpha);
  for (size_t i = 0; i < pairs.size(); ++i) {
    Change& change = changes[pairs[i].change];
    const double ratio = change.time_ratio.value_or(1);
    if (slower[i] && ratio > 1 + threshold) change.time = kSlower;
    if (faster[i] && 1 / ratio > 1 + threshold) change.time = kFaster;
  }
}

}  // namespace

Comparison::Verdict Comparison::verdict() const {
  if (std::ranges::any_of(changes, &Change::is_regression))
    return Verdict::kRegression;
  const bool compared_nothing =
      std::ranges::count(changes, kAdded, &Change::time) == std::ssize(changes);
  return compared_nothing || std::ranges::count(changes, kTooFewRepetitions,
                                                &Change::time) > 0
             ? Verdict::kNone
             : Verdict::kPass;
}

int RepetitionsNeeded(size_t benchmarks) {
  int count = 1;
  while (!CanStandOut(count, count, std::max<size_t>(benchmarks, 1))) ++count;
  return count;
}

Comparison Compare(const Measurements& before, const Measurements& after,
                   Thresholds thresholds) {
  std::vector<Change> changes;
  std::vector<Pairing> pairs;
  const auto ran_before = [&](const std::string& name) {
    return before.by_name.contains(name) &&
           before.by_name.at(name).error.empty();
  };
  for (const auto& [name, series] : after.by_name) {
    if (!ran_before(name)) {
      if (series.error.empty()) changes.push_back({name, kAdded});
    } else if (!series.error.empty()) {
      changes.push_back(
          {.name = name, .time = kMissing, .error = series.error});
    } else {
      pairs.push_back({&before.by_name.at(name), &series, changes.size()});
      changes.push_back({name});
    }
  }
  for (const auto& [name, series] : before.by_name) {
    if (ran_before(name) && !after.by_name.contains(name))
      changes.push_back({name, kMissing});
  }
  for (const Pairing& pair : pairs)
    JudgeMemory(pair, thresholds.memory, pairs.size(), changes[pair.change]);
  JudgeTimes(pairs, thresholds.time, changes);
  return {std::move(changes), RepetitionsNeeded(pairs.size())};
}

}  // namespace hlofuzz::timing
