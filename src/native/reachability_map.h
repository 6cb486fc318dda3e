#ifndef HLOFUZZ_NATIVE_REACHABILITY_MAP_H_
#define HLOFUZZ_NATIVE_REACHABILITY_MAP_H_

#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "hlo/module.h"
#include "native/dense_index.h"
#include "native/shared_bit_rows.h"

namespace hlofuzz::native {

// Which instructions of a computation reach which, answered in constant time.
//
// The module must be well formed and outlive the map. Every id that is passed
// must be present, except to IsPresent and as a replacement.
class ReachabilityMap {
 public:
  // Each instruction reaches only itself.
  ReachabilityMap(const Module& module, std::vector<InstructionId> ids);

  // Follows operand and control edges.
  static ReachabilityMap Build(const Module& module, ComputationId computation);
  // Follows only the predecessors that `select` appends for each instruction.
  static ReachabilityMap BuildWithRestrictions(
      const Module& module, ComputationId computation,
      absl::FunctionRef<void(const Instruction&, IdList&)> select);

  bool IsReachable(InstructionId from, InstructionId to) const {
    return rows_.Get(index_[to], index_[from]);
  }
  bool IsConnected(InstructionId a, InstructionId b) const {
    return IsReachable(a, b) || IsReachable(b, a);
  }
  bool IsPresent(const Module& module, InstructionId id) const {
    return &module == module_ && index_[id] != DenseIndex::kAbsent;
  }

  // These edit one row and compute no closure.
  void SetReachable(InstructionId from, InstructionId to);
  // Returns whether the row changed.
  bool SetReachabilityToUnion(IdSpan inputs, InstructionId id);
  void FastSetReachabilityToUnion(IdSpan inputs, InstructionId id);
  // Hands over a row and a column.
  void Replace(InstructionId original, InstructionId replacement);

  // Call for each instruction whose operands or control predecessors changed,
  // in any order; the map then equals a fresh Build.
  void UpdateReachabilityThroughInstruction(InstructionId id);

  // Frees at once what changed rows left behind, which otherwise waits until it
  // is about half of the map.
  void ShrinkToFit() { rows_.CollectGarbage(); }
  size_t MemoryBytes() const { return rows_.MemoryBytes(); }

 private:
  struct Unfilled {};
  ReachabilityMap(const Module& module, std::vector<InstructionId> ids,
                  Unfilled);

  IdList RowsOf(IdSpan ids) const;
  void InputRows(InstructionId id, IdList& rows) const;
  // Recomputes what follows the changed rows. False if the order is stale.
  bool Sweep(std::vector<bool>& changed);
  void Reorder(ComputationId computation);

  const Module* module_;
  std::vector<InstructionId> ids_;  // By row.
  DenseIndex index_;
  SharedBitRows rows_;
  // Rows with predecessors first, and each row's place there. Rows never move,
  // but edits can change this order.
  std::vector<int32_t> order_;
  std::vector<int32_t> place_;
};

}  // namespace hlofuzz::native

#endif  // HLOFUZZ_NATIVE_REACHABILITY_MAP_H_
