#include "runner/campaign/enumeration.h"

#include <algorithm>
#include <map>

#include "generators/graphs/small_cases.h"

namespace hlofuzz {
namespace {

// With the total at the end.
std::vector<int32_t> Offsets(const Property& property, int instructions) {
  std::vector<int32_t> offsets = {0};
  for (int64_t graph = 0; graph < SmallGraphCount(instructions); ++graph) {
    offsets.push_back(
        offsets.back() +
        property.enumerate(SmallGraph(instructions, graph)).size());
  }
  return offsets;
}

}  // namespace

Enumeration::Enumeration(const std::vector<Target>& targets,
                         int most_instructions) {
  for (int instructions = 1; instructions <= most_instructions;
       ++instructions) {
    std::map<decltype(Property::enumerate), std::vector<int32_t>> counted;
    for (const Target& target : targets) {
      const auto enumerate = target.property->enumerate;
      Stretch stretch = {size_, target, instructions};
      if (enumerate == AsItIs) {
        size_ += SmallGraphCount(instructions);
      } else if (enumerate != nullptr && instructions < kLargestGraph) {
        std::vector<int32_t>& offsets = counted[enumerate];
        if (offsets.empty()) offsets = Offsets(*target.property, instructions);
        stretch.offsets = offsets;
        size_ += offsets.back();
      }
      if (size_ > stretch.first) stretches_.push_back(std::move(stretch));
    }
  }
}

const Enumeration::Stretch& Enumeration::StretchOf(int64_t index) const {
  return std::ranges::upper_bound(stretches_, index, {}, &Stretch::first)[-1];
}

Case Enumeration::CaseOf(int64_t index) const {
  const Stretch& stretch = StretchOf(index);
  const int64_t offset = index - stretch.first;
  if (stretch.offsets.empty())
    return {SmallGraph(stretch.instructions, offset)};
  if (index < first_of_cases_ ||
      index >= first_of_cases_ + std::ssize(cases_)) {
    const auto start = std::ranges::upper_bound(stretch.offsets, offset) - 1;
    cases_ = stretch.target.property->enumerate(
        SmallGraph(stretch.instructions, start - stretch.offsets.begin()));
    first_of_cases_ = stretch.first + *start;
  }
  return cases_[index - first_of_cases_];
}

}  // namespace hlofuzz
