#ifndef HLOFUZZ_NATIVE_PROPAGATION_H_
#define HLOFUZZ_NATIVE_PROPAGATION_H_

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "native/worklist.h"

namespace hlofuzz::native {

// Which rows to look at again after others changed, predecessors first.
//
// A link that the graph has lost costs a needless look, and a stale order costs
// repeated ones. Neither changes the outcome, so links are never removed.
class Propagation {
 public:
  // The order starts as that of the rows' numbers.
  explicit Propagation(int32_t rows);

  void Link(int32_t input, int32_t user) {
    links_.push_back({user, first_link_[input]});
    first_link_[input] = links_.size() - 1;
  }
  void LinkIfNew(int32_t input, int32_t user);
  // Rows that `order` leaves out come last.
  void Reorder(absl::Span<const int32_t> order);

  void Changed(int32_t row) {
    for (int32_t i = first_link_[row]; i != kEnd; i = links_[i].next) {
      pending_.Add(place_[links_[i].user]);
    }
  }
  bool done() const { return pending_.empty(); }
  int32_t Next() { return order_[pending_.Take()]; }

  size_t MemoryBytes() const;

 private:
  static constexpr int32_t kEnd = -1;
  struct UserLink {
    int32_t user;
    int32_t next;
  };

  std::vector<int32_t> first_link_;
  std::vector<UserLink> links_;
  std::vector<int32_t> order_;
  std::vector<int32_t> place_;
  Worklist pending_;  // Of places.
};

}  // namespace hlofuzz::native

#endif  // HLOFUZZ_NATIVE_PROPAGATION_H_
