#include "runner/plan.h"

#include <algorithm>

namespace hlofuzz {

// Every target has its first turn before any has its second.
void Plan::Weigh(absl::FunctionRef<int(const Target&)> weight_of) {
  turns.clear();
  for (size_t i = 0; i < targets.size(); ++i) {
    const int weight = weight_of(targets[i]);
    for (int nth = 0; nth < weight; ++nth) turns.push_back({i, nth, weight});
  }
  std::ranges::stable_sort(turns, {}, &Turn::nth);
}

const Target& Plan::TargetOf(int64_t index) const {
  if (enumeration != nullptr) return enumeration->TargetOf(index);
  return targets[turns.empty() ? index % targets.size()
                               : turns[index % turns.size()].target];
}

int64_t Plan::RoundOf(int64_t index) const {
  if (turns.empty()) return index / targets.size();
  const Turn& turn = turns[index % turns.size()];
  return index / turns.size() * turn.weight + turn.nth;
}

Case Plan::Draw(int64_t index, Dice& dice) const {
  if (enumeration != nullptr) return enumeration->CaseOf(index);
  const Property& property = *TargetOf(index).property;
  return module == nullptr
             ? GenerateCase(property, dice)
             : DeriveCase(property, *module, Decorates(index), dice);
}

}  // namespace hlofuzz
