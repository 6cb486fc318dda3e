#include "native/propagation.h"

#include <numeric>

namespace hlofuzz::native {

Propagation::Propagation(int32_t rows)
    : first_link_(rows, kEnd), order_(rows), pending_(rows) {
  std::iota(order_.begin(), order_.end(), 0);
  place_ = order_;
}

void Propagation::LinkIfNew(int32_t input, int32_t user) {
  for (int32_t i = first_link_[input]; i != kEnd; i = links_[i].next) {
    if (links_[i].user == user) return;
  }
  Link(input, user);
}

void Propagation::Reorder(absl::Span<const int32_t> order) {
  std::vector<int32_t> waiting;
  while (!done()) waiting.push_back(Next());
  place_.assign(place_.size(), kEnd);
  int32_t next = 0;
  for (int32_t row : order) place_[row] = next++;
  for (int32_t row = 0; row < place_.size(); ++row) {
    if (place_[row] == kEnd) place_[row] = next++;
    order_[place_[row]] = row;
  }
  for (int32_t row : waiting) pending_.Add(place_[row]);
}

size_t Propagation::MemoryBytes() const {
  return 3 * order_.size() * sizeof(int32_t) +
         links_.capacity() * sizeof(UserLink);
}

}  // namespace hlofuzz::native
