#include "runner/campaign/plan.h"

#include <algorithm>

#include "properties/component.h"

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

Case Plan::Draw(int64_t index, Sampler& sampler) const {
  if (enumeration != nullptr) return enumeration->CaseOf(index);
  const Target& target = TargetOf(index);
  if (module == nullptr) return GenerateCase(*target.property, sampler);
  const auto own = adapted.find(target.subject);
  Case test_case = DeriveCase(*target.property,
                              own == adapted.end() ? *module : *own->second,
                              Decorates(index), sampler);
  if (!Decorates(index) && target.property->owner().runs_programs)
    test_case.arguments = arguments;
  return test_case;
}

}  // namespace hlofuzz
