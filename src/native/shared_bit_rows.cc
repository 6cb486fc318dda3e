#include "native/shared_bit_rows.h"

#include <algorithm>
#include <type_traits>

#include "absl/container/inlined_vector.h"

namespace hlofuzz::native {
namespace {

// Reuses the oldest source with this content, so that equal parts converge on
// one node and later unions find them shared.
template <typename Content>
uint32_t Intern(const Content& content, absl::Span<const uint32_t> sources,
                std::vector<Content>& pool) {
  uint32_t node = pool.size();
  for (uint32_t source : sources) {
    if (source < node && pool[source] == content) node = source;
  }
  if (node == pool.size()) pool.push_back(content);
  return node;
}

// Calls `function` with the height as a constant, so that levels unroll.
template <typename Function>
auto WithHeight(int height, Function function) {
  switch (height) {
    case 0:
      return function(std::integral_constant<int, 0>());
    case 1:
      return function(std::integral_constant<int, 1>());
    case 2:
      return function(std::integral_constant<int, 2>());
    case 3:
      return function(std::integral_constant<int, 3>());
    default:
      return function(std::integral_constant<int, 4>());
  }
}

}  // namespace

SharedBitRows::SharedBitRows(int32_t size)
    : roots_(size), leaves_(1), branches_(1) {
  while (height_ < kMaxHeight && size > 1 << (9 + 4 * height_)) ++height_;
  // A first row for every instruction usually fits, and makes no garbage.
  nodes_at_next_collection_ = size_t{2} * (height_ + 1) * size + 8;
  leaves_.reserve(size + size / 4 + 2);
  branches_.reserve(static_cast<size_t>(height_) * (size + size / 8) + 1);
}

template <int kLevel>
SharedBitRows::Node SharedBitRows::Unite(absl::Span<const Node> nodes,
                                         int32_t column) {
  if constexpr (kLevel == 0) {
    Leaf leaf;
    for (Node node : nodes) {
      for (int i = 0; i < kWords; ++i) leaf.words[i] |= leaves_[node].words[i];
    }
    if (column != kNoColumn) {
      leaf.words[column / 64 % kWords] |= uint64_t{1} << (column % 64);
    }
    return Intern(leaf, nodes, leaves_);
  } else {
    // Where the sources agree or are empty, their child is the union already.
    Branch branch;
    std::array<Node, kChildren> disagree = {};
    for (Node node : nodes) {
      for (int i = 0; i < kChildren; ++i) {
        const Node child = branches_[node].children[i];
        Node& kept = branch.children[i];
        disagree[i] |= (child != 0) & (kept != 0) & (child != kept);
        kept = std::max(kept, child);
      }
    }
    const int slot = column == kNoColumn ? -1 : Slot(column, kLevel);
    absl::InlinedVector<Node, 8> children;
    for (int i = 0; i < kChildren; ++i) {
      if (!disagree[i] && i != slot) continue;
      children.clear();
      for (Node node : nodes) {
        if (Node child = branches_[node].children[i]) children.push_back(child);
      }
      branch.children[i] =
          Unite<kLevel - 1>(children, i == slot ? column : kNoColumn);
    }
    return Intern(branch, nodes, branches_);
  }
}

template <int kLevel>
bool SharedBitRows::Equal(Node a, Node b) const {
  if (a == b) return true;
  if constexpr (kLevel == 0) {
    return leaves_[a] == leaves_[b];
  } else {
    return std::ranges::equal(
        branches_[a].children, branches_[b].children,
        [this](Node x, Node y) { return Equal<kLevel - 1>(x, y); });
  }
}

SharedBitRows::Node SharedBitRows::UniteRows(absl::Span<const int32_t> sources,
                                             int32_t column) {
  if (leaves_.size() + branches_.size() >= nodes_at_next_collection_) {
    CollectGarbage();
  }
  absl::InlinedVector<Node, 8> nodes;
  for (int32_t source : sources) nodes.push_back(roots_[source]);
  return WithHeight(height_, [&](auto height) {
    return Unite<decltype(height)::value>(nodes, column);
  });
}

void SharedBitRows::Assign(int32_t row, absl::Span<const int32_t> sources,
                           int32_t column) {
  const Node root = UniteRows(sources, column);
  roots_[row] = root;
}

bool SharedBitRows::AssignAndCompare(int32_t row,
                                     absl::Span<const int32_t> sources,
                                     int32_t column) {
  const Node root = UniteRows(sources, column);
  const bool changed = !WithHeight(height_, [&](auto height) {
    return Equal<decltype(height)::value>(root, roots_[row]);
  });
  if (changed) roots_[row] = root;
  return changed;
}

// Copies what the rows still reach into fresh pools, a level at a time.
void SharedBitRows::CollectGarbage() {
  std::vector<Leaf> leaves(1);
  std::vector<Branch> branches(1);
  std::vector<Node> moved_leaves(leaves_.size());
  std::vector<Node> moved_branches(branches_.size());
  const auto move = [&](Node node, int level) {
    Node& moved = (level == 0 ? moved_leaves : moved_branches)[node];
    if (node == 0 || moved != 0) return moved;
    if (level == 0) {
      moved = leaves.size();
      leaves.push_back(leaves_[node]);
    } else {
      moved = branches.size();
      branches.push_back(branches_[node]);
    }
    return moved;
  };
  for (Node& root : roots_) root = move(root, height_);
  size_t next = 1;
  for (int level = height_; level > 0; --level) {
    for (const size_t end = branches.size(); next < end; ++next) {
      for (int i = 0; i < kChildren; ++i) {
        const Node child = move(branches[next].children[i], level - 1);
        branches[next].children[i] = child;
      }
    }
  }
  leaves_ = std::move(leaves);
  branches_ = std::move(branches);
  nodes_at_next_collection_ =
      2 * (leaves_.size() + branches_.size()) + roots_.size();
}

size_t SharedBitRows::MemoryBytes() const {
  return roots_.capacity() * sizeof(Node) + leaves_.capacity() * sizeof(Leaf) +
         branches_.capacity() * sizeof(Branch);
}

}  // namespace hlofuzz::native
