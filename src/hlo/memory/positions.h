// A position is one node of an instruction's shape: an array, a token, or the
// table of a tuple.

#ifndef HLOFUZZ_HLO_MEMORY_POSITIONS_H_
#define HLOFUZZ_HLO_MEMORY_POSITIONS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/container/node_hash_map.h"
#include "hlo/module.h"

namespace hlofuzz {

// The path from a shape to one of its nodes.
using ShapeIndex = absl::InlinedVector<int, 2>;

// Nodes are listed with each tuple before its elements.
struct ShapeNode {
  ShapeIndex index;
  bool is_table = false;
  // The nodes in its subtree, with itself.
  int count = 1;
  // How far after it each element comes.
  std::vector<int> elements = {};
  // Of an array.
  int64_t size = 0;
  // The fewest that hold it.
  int64_t bytes = 0;
};

using Position = int32_t;
inline constexpr Position kNoPosition = -1;

// Numbers all the positions of a module, which must outlive it.
class Positions {
 public:
  explicit Positions(const Module& module);

  int size() const { return static_cast<int>(owners_.size()); }
  // The top of its shape. The others follow.
  Position Of(InstructionId id) const { return firsts_[id]; }
  // kNoPosition if the shape has no such node.
  Position Find(InstructionId id, const ShapeIndex& index) const;
  Position Element(Position tuple, int64_t number) const;

  InstructionId owner(Position position) const { return owners_[position]; }
  const ShapeNode& node(Position position) const { return *nodes_[position]; }
  // Such as "x" or "x{1,0}".
  std::string NameOf(Position position) const;

 private:
  const Module* module_;
  absl::node_hash_map<std::string, std::vector<ShapeNode>> trees_;
  std::vector<Position> firsts_;
  std::vector<InstructionId> owners_;
  std::vector<const ShapeNode*> nodes_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_MEMORY_POSITIONS_H_
