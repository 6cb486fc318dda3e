// Shapes and indices.

#ifndef HLOFUZZ_REFERENCE_VALUES_SHAPE_H_
#define HLOFUZZ_REFERENCE_VALUES_SHAPE_H_

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "reference/values/numbers/type.h"

namespace hlofuzz::values {

// Thrown for an instruction that doesn't fit its operands or attributes.
struct Malformed {
  std::string cause;
};
inline void Require(bool holds, const char* cause) {
  if (!holds) throw Malformed{cause};
}

// Thrown where not even the shape of a result is known, so nothing is judged.
struct Unsupported {
  std::string reason;
};

// An index, or a list of sizes or of dimensions.
using Index = absl::InlinedVector<int64_t, 6>;

// How many indices there are below these sizes. It stops growing at 2^40.
int64_t CountOf(const Index& sizes);

// The entries of `list` at these places.
Index Pick(const Index& list, const Index& places);
// Sets them.
void Put(Index& list, const Index& places, const Index& entries);
// The numbers below `rank` that are in none of the lists.
Index Others(int rank, std::initializer_list<Index> lists);
Index Joined(std::initializer_list<Index> lists);

// Calls `visit(index)` with the last dimension varying fastest.
template <typename Visit>
void ForEachIndex(const Index& sizes, Visit visit) {
  if (std::ranges::any_of(sizes, [](int64_t size) { return size <= 0; }))
    return;
  Index index(sizes.size());
  for (int carried = 0; carried >= 0;) {
    visit(std::as_const(index));
    for (carried = static_cast<int>(sizes.size()) - 1;
         carried >= 0 && ++index[carried] == sizes[carried];)
      index[carried--] = 0;
  }
}

struct Shape {
  static constexpr int kMostDimensions = 64;

  // Null for a token.
  const Type* type = nullptr;
  // In an instruction, a dynamic dimension has its bound here. In a value it
  // has its real size.
  Index sizes = {};
  // A bit for each dimension.
  uint64_t dynamic = 0;

  int rank() const { return static_cast<int>(sizes.size()); }
  int64_t count() const { return CountOf(sizes); }
  bool is_token() const { return type == nullptr; }
  bool IsDynamic(size_t d) const { return (dynamic >> d & 1) != 0; }
  // For example "f32[2,3]".
  std::string text() const;

  bool Contains(const Index& index) const;
  // With the last dimension varying fastest.
  int64_t PositionOf(const Index& index) const;
};

// The arrays and tokens of a shape, with tuples flattened.
std::vector<Shape> LeavesOf(absl::string_view shape);

}  // namespace hlofuzz::values

#endif  // HLOFUZZ_REFERENCE_VALUES_SHAPE_H_
