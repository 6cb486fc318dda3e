#include "generators/graphs/topology.h"

#include <algorithm>
#include <numeric>

namespace hlofuzz {

using enum Feature;

Topology::Topology(Sampler& sampler)
    : sampler_(sampler),
      kind_(sampler.Choose({kChain, kDiamonds, kLadder, kLayers, kFanIn,
                            kFanOut, kRandomGraph})),
      width_(sampler.Between(2, sampler.Chance(25) ? 80 : 6)) {}

IdList Topology::NextDistances(int count) {
  const int place = count % width_;
  const auto anywhere = [&](int from, int span) {
    IdList distances(sampler_.Between(1, 3));
    for (int& distance : distances) distance = from + sampler_.Draw(span);
    return distances;
  };
  switch (kind_) {
    case kDiamonds:
      // A fork, its two arms, and the join that is the next fork.
      return count % 3 == 0 ? IdList{1, 0} : IdList{count % 3 - 1};
    case kLadder:
      return count % 2 == 0 ? IdList{1} : IdList{1, 0};
    case kLayers:
      return anywhere(place, width_);
    case kFanIn: {
      if (place != 0) return {place - 1};
      IdList all(std::min(width_ - 1, count));
      std::iota(all.begin(), all.end(), 0);
      return all;
    }
    case kFanOut:
      return {count - 1};
    case kRandomGraph:
      return anywhere(0, sampler_.Chance(20) ? count : width_);
    default:
      return {0};
  }
}

IdList Topology::NextOperands(IdSpan values) {
  sampler_.Note(kind_);
  const int count = values.size();
  IdList operands;
  for (int distance : NextDistances(count)) {
    const InstructionId operand = values[std::max(count - 1 - distance, 0)];
    if (std::ranges::count(operands, operand) == 0) operands.push_back(operand);
  }
  if (sampler_.Takes(kRepeatedOperand))
    operands.push_back(sampler_.Pick(operands));
  return operands;
}

}  // namespace hlofuzz
