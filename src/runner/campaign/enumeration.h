#ifndef HLOFUZZ_RUNNER_CAMPAIGN_ENUMERATION_H_
#define HLOFUZZ_RUNNER_CAMPAIGN_ENUMERATION_H_

#include <cstdint>
#include <vector>

#include "triage/diagnosis.h"

namespace hlofuzz {

// Every small case of some targets, numbered with the smallest first.
class Enumeration {
 public:
  // There are a million graphs of this size, so only the properties that take a
  // graph as it is get them.
  static constexpr int kLargestGraph = 5;

  // Leaves out the targets whose properties have no such cases.
  Enumeration(const std::vector<Target>& targets, int most_instructions);

  int64_t size() const { return size_; }
  const Target& TargetOf(int64_t index) const {
    return StretchOf(index).target;
  }
  Case CaseOf(int64_t index) const;

 private:
  // The cases of one target on the graphs of one size.
  struct Stretch {
    int64_t first;
    Target target;
    int instructions;
    // For each graph, how many cases come before its own. Empty if each has
    // one.
    std::vector<int32_t> offsets;
  };
  const Stretch& StretchOf(int64_t index) const;

  std::vector<Stretch> stretches_;
  int64_t size_ = 0;
  // The cases of the graph that was asked for last, and the index of the first.
  mutable std::vector<Case> cases_;
  mutable int64_t first_of_cases_ = 0;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_RUNNER_CAMPAIGN_ENUMERATION_H_
