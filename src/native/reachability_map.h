#ifndef HLOFUZZ_NATIVE_REACHABILITY_MAP_H_
#define HLOFUZZ_NATIVE_REACHABILITY_MAP_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "hlo/module.h"
#include "native/dense_index.h"
#include "native/propagation.h"
#include "native/shared_bit_rows.h"

namespace hlofuzz::native {

// Which instructions of a computation reach which, answered in constant time.
//
// The module must be well formed and outlive the map. Every id that is passed
// must be present, except to IsPresent and as a replacement.
class ReachabilityMap {
 public:
  // Each instruction reaches only itself.
  ReachabilityMap(const Module& module, std::vector<InstructionId> ids,
                  RowOptions options = {});

  // Follows operand and control edges.
  static ReachabilityMap Build(const Module& module, ComputationId computation,
                               RowOptions options = {});
  // Follows only the predecessors that `select` appends for each instruction.
  static ReachabilityMap BuildWithRestrictions(
      const Module& module, ComputationId computation,
      absl::FunctionRef<void(const Instruction&, IdList&)> select,
      RowOptions options = {});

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
  void UpdateReachabilityThroughInstruction(InstructionId id) {
    UpdateReachabilityThroughInstructions({id});
  }
  // The same for several, whose common successors it goes through only once.
  void UpdateReachabilityThroughInstructions(IdSpan ids);

  // Frees at once what changed rows left behind, which otherwise waits until it
  // is about half of the map.
  void ShrinkToFit() { rows_.CollectGarbage(); }
  size_t MemoryBytes() const {
    return rows_.MemoryBytes() +
           (propagation_ ? propagation_->MemoryBytes() : 0);
  }

 private:
  struct Unfilled {};
  ReachabilityMap(const Module& module, std::vector<InstructionId> ids,
                  RowOptions options, Unfilled);

  IdList RowsOf(IdSpan ids) const;
  // An instruction that was added since the map was built has no row, and is
  // left out.
  void InputRows(InstructionId id, IdList& rows) const;
  void LinkAll();
  // Takes note of edges that an instruction may have gained.
  void LinkInputsOf(InstructionId id);
  bool Recompute(int32_t row, IdList& scratch);
  // `id` is any instruction of the computation.
  void Propagate(InstructionId id);
  void Reorder(ComputationId computation);

  const Module* module_;
  std::vector<InstructionId> ids_;  // By row.
  DenseIndex index_;
  SharedBitRows rows_;
  size_t visits_before_reorder_;
  std::optional<Propagation> propagation_;  // From the first update on.
};

}  // namespace hlofuzz::native

#endif  // HLOFUZZ_NATIVE_REACHABILITY_MAP_H_
