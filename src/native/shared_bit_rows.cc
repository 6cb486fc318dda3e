#include "native/shared_bit_rows.h"

#include <algorithm>
#include <bit>

#include "native/block_vectors.h"

namespace hlofuzz::native {
namespace {

constexpr int kMaxHeight = 4;
constexpr int32_t kNoColumn = -1;
constexpr Block kZeros = {};
// A pool with less room than this is as good as full.
constexpr size_t kSpareNodes = 32;

}  // namespace

// All is inlined into Kernels, and so compiled for the vectors in use.
template <typename Vectors>
struct SharedBitRows::Trees {
  template <int kLevel>
  [[gnu::always_inline]] static Node Unite(SharedBitRows& rows, Node a, Node b,
                                           int32_t column) {
    std::vector<Block>& nodes = rows.nodes_;
    const int lane = Lane(column, kLevel);
    const uint32_t is_here = column != kNoColumn;
    Block united;
    Vectors::Or(nodes[a], nodes[b], lane,
                kLevel == 0 ? is_here << (column & 31) : 0, united);
    if constexpr (kLevel > 0) {
      // Where the children agree or one is empty, their Or is the union
      // already.
      uint32_t open = Vectors::Differing(nodes[a], nodes[b]) &
                      Vectors::Differing(nodes[a], kZeros) &
                      Vectors::Differing(nodes[b], kZeros);
      for (open |= is_here << lane; open != 0; open &= open - 1) {
        const int i = std::countr_zero(open);
        Vectors::Put(
            Unite<kLevel - 1>(rows, nodes[a].lanes[i], nodes[b].lanes[i],
                              i == lane ? column : kNoColumn),
            i, united);
      }
    }
    // With the older one first, equal parts converge on one node.
    for (const Node source : {std::min(a, b), std::max(a, b)}) {
      if (Vectors::Differing(united, nodes[source]) == 0) return source;
    }
    if (a >= rows.first_draft_) {
      nodes[a] = united;
      return a;
    }
    nodes.push_back(united);
    return nodes.size() - 1;
  }

  template <int kLevel>
  [[gnu::always_inline]] static bool Equal(const Block* nodes, Node a, Node b) {
    uint32_t open = Vectors::Differing(nodes[a], nodes[b]);
    if constexpr (kLevel > 0) {
      for (; open != 0; open &= open - 1) {
        const int i = std::countr_zero(open);
        if (!Equal<kLevel - 1>(nodes, nodes[a].lanes[i], nodes[b].lanes[i]))
          break;
      }
    }
    return open == 0;
  }
};

// For one height and one kind of vectors.
struct SharedBitRows::Kernels {
  Node (*unite)(SharedBitRows&, Node, Node, int32_t);
  bool (*equal)(const Block*, Node, Node);

// NOLINTBEGIN(bugprone-macro-parentheses): `target` is an attribute.
#define HLOFUZZ_KERNELS(Name, Vectors, target)                     \
  template <int kHeight>                                           \
  struct Name {                                                    \
    target static Node Unite(SharedBitRows& rows, Node a, Node b,  \
                             int32_t column) {                     \
      return Trees<Vectors>::Unite<kHeight>(rows, a, b, column);   \
    }                                                              \
    target static bool Equal(const Block* nodes, Node a, Node b) { \
      return Trees<Vectors>::Equal<kHeight>(nodes, a, b);          \
    }                                                              \
  }
  // NOLINTEND(bugprone-macro-parentheses)
  HLOFUZZ_KERNELS(Portable, PortableVectors, );
#ifdef __x86_64__
  HLOFUZZ_KERNELS(Avx2, Avx2Vectors, HLOFUZZ_AVX2);
  HLOFUZZ_KERNELS(Avx512, Avx512Vectors, HLOFUZZ_AVX512);
#endif

  template <template <int> typename Kind>
  static const Kernels* ByHeight() {
    static constexpr Kernels kAll[kMaxHeight + 1] = {
        {Kind<0>::Unite, Kind<0>::Equal},
        {Kind<1>::Unite, Kind<1>::Equal},
        {Kind<2>::Unite, Kind<2>::Equal},
        {Kind<3>::Unite, Kind<3>::Equal},
        {Kind<4>::Unite, Kind<4>::Equal}};
    return kAll;
  }

  static const Kernels* Widest([[maybe_unused]] int most_bits) {
#ifdef __x86_64__
    const int bits = std::min(most_bits, WidestVectorBits());
    if (bits >= 512) return ByHeight<Avx512>();
    if (bits >= 256) return ByHeight<Avx2>();
#endif
    return ByHeight<Portable>();
  }
};

SharedBitRows::SharedBitRows(int32_t size, RowOptions options)
    : stride_(options.column_stride), roots_(size) {
  while (height_ < kMaxHeight && size * stride_ > 1 << (9 + 4 * height_))
    ++height_;
  kernels_ = Kernels::Widest(options.vector_bits) + height_;
  // Each row has a node of its own at each level, and often a few more leaves.
  nodes_.reserve(static_cast<size_t>(height_ + 1) * size +
                 size_t{2} * height_ * std::min(size, 1 << 14) + kSpareNodes +
                 1);
  nodes_.push_back(kZeros);
}

SharedBitRows::Node SharedBitRows::UniteRows(absl::Span<const int32_t> sources,
                                             int32_t column) {
  if (has_garbage_ && nodes_.size() + kSpareNodes > nodes_.capacity())
    CollectGarbage();
  first_draft_ = nodes_.size();
  const size_t count = sources.size();
  Node united = count == 0 ? 0 : roots_[sources.front()];
  for (size_t i = 2; i < count; ++i) {
    united = kernels_->unite(*this, united, roots_[sources[i]], kNoColumn);
  }
  return kernels_->unite(*this, united, count < 2 ? 0 : roots_[sources[1]],
                         column * stride_);
}

void SharedBitRows::SetRoot(int32_t row, Node root) {
  has_garbage_ |= roots_[row] != 0;
  roots_[row] = root;
}

void SharedBitRows::Assign(int32_t row, absl::Span<const int32_t> sources,
                           int32_t column) {
  SetRoot(row, UniteRows(sources, column));
}

bool SharedBitRows::AssignAndCompare(int32_t row,
                                     absl::Span<const int32_t> sources,
                                     int32_t column) {
  const Node root = UniteRows(sources, column);
  if (kernels_->equal(nodes_.data(), root, roots_[row])) {
    nodes_.resize(first_draft_);
    return false;
  }
  SetRoot(row, root);
  return true;
}

// Copies what the rows still reach into a fresh pool, a level at a time.
void SharedBitRows::CollectGarbage() {
  std::vector<Node> moved(nodes_.size());
  std::vector<Node> kept = {0};
  const auto move = [&](Node& node) {
    if (node != 0 && moved[node] == 0) {
      moved[node] = kept.size();
      kept.push_back(node);
    }
    node = moved[node];
  };
  for (Node& root : roots_) move(root);
  size_t next = 1;
  for (int level = height_; level > 0; --level) {
    for (const size_t end = kept.size(); next < end; ++next) {
      for (Node& child : nodes_[kept[next]].lanes) move(child);
    }
  }
  std::vector<Block> nodes;
  nodes.reserve(2 * kept.size() + roots_.size() + kSpareNodes);
  for (Node node : kept) nodes.push_back(nodes_[node]);
  nodes_ = std::move(nodes);
  has_garbage_ = false;
}

size_t SharedBitRows::MemoryBytes() const {
  return roots_.capacity() * sizeof(Node) + nodes_.capacity() * sizeof(Block);
}

}  // namespace hlofuzz::native
