#ifndef HLOFUZZ_NATIVE_DENSE_INDEX_H_
#define HLOFUZZ_NATIVE_DENSE_INDEX_H_

#include <algorithm>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlo/module.h"

namespace hlofuzz::native {

// Maps the ids of one computation to small numbers. Those ids are mostly
// consecutive and need no hashing; the few that edits add far away do.
class DenseIndex {
 public:
  static constexpr int32_t kAbsent = -1;

  // Each id maps to its place in `ids`.
  explicit DenseIndex(IdSpan ids) {
    if (ids.empty()) return;
    const auto [low, high] = std::minmax_element(ids.begin(), ids.end());
    first_ = *low;
    near_.assign(std::min<size_t>(*high - *low + 1, 2 * ids.size()), kAbsent);
    for (size_t i = 0; i < ids.size(); ++i) Set(ids[i], i);
  }

  int32_t operator[](InstructionId id) const {
    if (IsNear(id)) return near_[id - first_];
    const auto found = far_.find(id);
    return found == far_.end() ? kAbsent : found->second;
  }

  void Set(InstructionId id, int32_t value) {
    (IsNear(id) ? near_[id - first_] : far_[id]) = value;
  }

 private:
  bool IsNear(InstructionId id) const {
    return static_cast<size_t>(id - first_) < near_.size();
  }

  InstructionId first_ = 0;
  std::vector<int32_t> near_;
  absl::flat_hash_map<InstructionId, int32_t> far_;
};

}  // namespace hlofuzz::native

#endif  // HLOFUZZ_NATIVE_DENSE_INDEX_H_
