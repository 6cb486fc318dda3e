// A bit matrix whose rows share their equal parts.
//
// Each row is a shallow tree of immutable 64-byte nodes. The ancestors of
// neighbouring instructions differ only in their most recent part, so a row
// that is a union of others mostly points at their nodes: it costs a few nodes
// instead of a bit for every column, and shared parts are united for free.
// Zeros take no node, so neither does the triangle above the diagonal.

#ifndef HLOFUZZ_NATIVE_SHARED_BIT_ROWS_H_
#define HLOFUZZ_NATIVE_SHARED_BIT_ROWS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/types/span.h"

namespace hlofuzz::native {

// Either 512 bits of a row, or the indices of 16 other blocks.
struct alignas(64) Block {
  static constexpr int kLanes = 16;
  std::array<uint32_t, kLanes> lanes;
};

// These change no answer. Tests vary them to reach every path.
struct RowOptions {
  // The widest vector instructions to use, if the processor has them.
  int vector_bits = 512;
  // Sets columns so far apart, so that a small matrix has the tall trees of a
  // large one.
  int32_t column_stride = 1;
  // How many rows a map's update visits before it sorts them again. By default,
  // as many as there are.
  std::optional<size_t> visits_before_reorder = std::nullopt;
};

class SharedBitRows {
 public:
  static constexpr int32_t kMaxColumns = 1 << 25;

  // A square matrix of zeros. Its size times the stride is at most kMaxColumns.
  explicit SharedBitRows(int32_t size, RowOptions options = {});

  bool Get(int32_t row, int32_t column) const {
    column *= stride_;
    Node node = roots_[row];
    for (int level = height_; level > 0; --level) {
      node = nodes_[node].lanes[Lane(column, level)];
    }
    return nodes_[node].lanes[Lane(column, 0)] >> (column & 31) & 1;
  }

  // Makes `row` the union of the rows `sources` and the one bit `column`.
  void Assign(int32_t row, absl::Span<const int32_t> sources, int32_t column);
  // The same, and returns whether the row changed.
  bool AssignAndCompare(int32_t row, absl::Span<const int32_t> sources,
                        int32_t column);

  void CollectGarbage();
  size_t MemoryBytes() const;

 private:
  // An index into `nodes_`. 0 is all zeros, at every level.
  using Node = uint32_t;
  template <typename Vectors>
  struct Trees;
  struct Kernels;

  // A leaf spans 2^9 columns, and each level above it 2^4 times as many.
  static int Lane(int32_t column, int level) {
    return column >> (5 + 4 * level) & (Block::kLanes - 1);
  }

  Node UniteRows(absl::Span<const int32_t> sources, int32_t column);
  void SetRoot(int32_t row, Node root);

  int height_ = 0;
  int32_t stride_;
  const Kernels* kernels_;
  std::vector<Node> roots_;
  std::vector<Block> nodes_;
  // No row has the nodes from here on yet, so they may still change.
  Node first_draft_ = 0;
  bool has_garbage_ = false;
};

}  // namespace hlofuzz::native

#endif  // HLOFUZZ_NATIVE_SHARED_BIT_ROWS_H_
