#include "timing/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hlofuzz::timing {
namespace {

constexpr size_t kMostValuesOfExactTest = 100;
// Of a larger sample, evenly spaced quantiles stand for the whole.
constexpr size_t kMostValuesToPair = 1000;

std::vector<double> Sorted(Sample sample) {
  std::vector<double> sorted(sample.begin(), sample.end());
  std::ranges::sort(sorted);
  return sorted;
}

std::vector<double> Quantiles(Sample sample) {
  const std::vector<double> sorted = Sorted(sample);
  std::vector<double> quantiles(std::min(sorted.size(), kMostValuesToPair));
  for (size_t i = 0; i < quantiles.size(); ++i) {
    quantiles[i] = sorted[(2 * i + 1) * sorted.size() / (2 * quantiles.size())];
  }
  return quantiles;
}

// Twice each value's rank, from 1. Ties share their mean, which is then whole.
std::vector<size_t> DoubledRanks(Sample values) {
  const std::vector<double> sorted = Sorted(values);
  std::vector<size_t> ranks;
  for (double value : values) {
    const auto [first, last] = std::ranges::equal_range(sorted, value);
    ranks.push_back((first - sorted.begin()) + (last - sorted.begin()) + 1);
  }
  return ranks;
}

// The share of the ways to choose `count` ranks whose sum is at least `sum`.
double ExactTail(const std::vector<size_t>& ranks, size_t count, size_t sum) {
  const size_t most = ranks.size() * (ranks.size() + 1);
  std::vector<std::vector<double>> ways(count + 1,
                                        std::vector<double>(most + 1));
  ways[0][0] = 1;
  for (size_t rank : ranks) {
    for (size_t chosen = count; chosen > 0; --chosen) {
      for (size_t total = rank; total <= most; ++total)
        ways[chosen][total] += ways[chosen - 1][total - rank];
    }
  }
  const Sample all = ways[count];
  const Sample tail = all.subspan(sum);
  return std::reduce(tail.begin(), tail.end()) /
         std::reduce(all.begin(), all.end());
}

double NormalTail(const std::vector<size_t>& ranks, double count, double sum) {
  const double size = ranks.size();
  const double mean = size + 1;
  double squares = 0;
  for (double rank : ranks) squares += (rank - mean) * (rank - mean);
  if (squares == 0) return 1;
  const double variance =
      squares * count * (size - count) / (size * (size - 1));
  return std::erfc((sum - 1 - count * mean) / std::sqrt(2 * variance)) / 2;
}

}  // namespace

double Median(Sample sample) {
  const std::vector<double> sorted = Sorted(sample);
  return std::midpoint(sorted[(sorted.size() - 1) / 2],
                       sorted[sorted.size() / 2]);
}

double TypicalRatio(Sample before, Sample after) {
  const std::vector<double> numerators = Quantiles(after);
  std::vector<double> ratios;
  for (double denominator : Quantiles(before)) {
    for (double numerator : numerators)
      ratios.push_back(numerator / denominator);
  }
  return Median(ratios);
}

double ChanceOfRankingSoHigh(Sample before, Sample after) {
  std::vector<double> all(before.begin(), before.end());
  all.insert(all.end(), after.begin(), after.end());
  const std::vector<size_t> ranks = DoubledRanks(all);
  const auto of_after = absl::MakeConstSpan(ranks).subspan(before.size());
  const size_t sum = std::reduce(of_after.begin(), of_after.end());
  return all.size() <= kMostValuesOfExactTest
             ? ExactTail(ranks, after.size(), sum)
             : NormalTail(ranks, after.size(), sum);
}

double LeastChance(size_t before, size_t after) {
  double orders = 1;
  for (size_t i = 1; i <= after; ++i) orders = orders * (before + i) / i;
  return 1 / orders;
}

std::vector<bool> Significant(Sample chances, double alpha) {
  const std::vector<double> sorted = Sorted(chances);
  double bound = -1;
  for (size_t i = 0;
       i < sorted.size() && sorted[i] < alpha / (sorted.size() - i); ++i)
    bound = sorted[i];
  std::vector<bool> counts;
  for (double chance : chances) counts.push_back(chance <= bound);
  return counts;
}

}  // namespace hlofuzz::timing
