// A bit matrix whose rows share their equal parts.
//
// Each row is a shallow tree of immutable 64-byte nodes. The ancestors of
// neighbouring instructions differ only in their most recent part, so a row
// that is a union of others mostly points at their nodes: it costs a few nodes
// instead of a bit for every column, and shared parts are united for free.

#ifndef HLOFUZZ_NATIVE_SHARED_BIT_ROWS_H_
#define HLOFUZZ_NATIVE_SHARED_BIT_ROWS_H_

#include <array>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"

namespace hlofuzz::native {

class SharedBitRows {
 public:
  // A square matrix of zeros, with up to 2^25 rows.
  explicit SharedBitRows(int32_t size);

  bool Get(int32_t row, int32_t column) const {
    Node node = roots_[row];
    for (int level = height_; level > 0; --level) {
      node = branches_[node].children[Slot(column, level)];
    }
    return leaves_[node].words[column / 64 % kWords] >> (column % 64) & 1;
  }

  // Makes `row` the union of the rows `sources` and the one bit `column`.
  void Assign(int32_t row, absl::Span<const int32_t> sources, int32_t column);
  // The same, and returns whether the row changed.
  bool AssignAndCompare(int32_t row, absl::Span<const int32_t> sources,
                        int32_t column);

  void CollectGarbage();
  size_t MemoryBytes() const;

 private:
  // An index into `leaves_` at level 0, else into `branches_`. 0 is all zeros.
  using Node = uint32_t;
  static constexpr int kWords = 8;
  static constexpr int kChildren = 16;
  static constexpr int kMaxHeight = 4;
  static constexpr int32_t kNoColumn = -1;

  struct alignas(64) Leaf {
    std::array<uint64_t, kWords> words = {};
    bool operator==(const Leaf&) const = default;
  };
  struct alignas(64) Branch {
    std::array<Node, kChildren> children = {};
    bool operator==(const Branch&) const = default;
  };

  // A leaf spans 2^9 columns, and each level above it 2^4 times as many.
  static int Slot(int32_t column, int level) {
    return column >> (5 + 4 * level) & (kChildren - 1);
  }

  Node UniteRows(absl::Span<const int32_t> sources, int32_t column);
  template <int kLevel>
  Node Unite(absl::Span<const Node> nodes, int32_t column);
  template <int kLevel>
  bool Equal(Node a, Node b) const;

  int height_ = 0;
  std::vector<Node> roots_;
  std::vector<Leaf> leaves_;
  std::vector<Branch> branches_;
  size_t nodes_at_next_collection_;
};

}  // namespace hlofuzz::native

#endif  // HLOFUZZ_NATIVE_SHARED_BIT_ROWS_H_
