#include "native/reachability_map.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "hlo/graph.h"

namespace hlofuzz::native {

ReachabilityMap::ReachabilityMap(const Module& module,
                                 std::vector<InstructionId> ids, Unfilled)
    : module_(&module),
      ids_(std::move(ids)),
      index_(ids_),
      rows_(ids_.size()) {}

ReachabilityMap::ReachabilityMap(const Module& module,
                                 std::vector<InstructionId> ids)
    : ReachabilityMap(module, std::move(ids), Unfilled()) {
  for (int32_t row = 0; row < ids_.size(); ++row) rows_.Assign(row, {}, row);
}

ReachabilityMap ReachabilityMap::Build(const Module& module,
                                       ComputationId computation) {
  ReachabilityMap map(module, *TopologicalOrder(module, computation),
                      Unfilled());
  IdList inputs;
  for (int32_t row = 0; row < map.ids_.size(); ++row) {
    map.InputRows(map.ids_[row], inputs);
    map.rows_.Assign(row, inputs, row);
  }
  return map;
}

ReachabilityMap ReachabilityMap::BuildWithRestrictions(
    const Module& module, ComputationId computation,
    absl::FunctionRef<void(const Instruction&, IdList&)> select) {
  ReachabilityMap map(module, *TopologicalOrder(module, computation),
                      Unfilled());
  for (InstructionId id : map.ids_) {
    IdList inputs;
    select(module[id], inputs);
    map.FastSetReachabilityToUnion(inputs, id);
  }
  return map;
}

IdList ReachabilityMap::RowsOf(IdSpan ids) const {
  IdList rows;
  for (InstructionId id : ids) rows.push_back(index_[id]);
  return rows;
}

void ReachabilityMap::InputRows(InstructionId id, IdList& rows) const {
  const Instruction& instruction = (*module_)[id];
  rows.resize(0);
  for (InstructionId input : instruction.operands) {
    rows.push_back(index_[input]);
  }
  for (InstructionId input : instruction.control_predecessors) {
    rows.push_back(index_[input]);
  }
}

void ReachabilityMap::SetReachable(InstructionId from, InstructionId to) {
  rows_.Assign(index_[to], {index_[to]}, index_[from]);
}

bool ReachabilityMap::SetReachabilityToUnion(IdSpan inputs, InstructionId id) {
  return rows_.AssignAndCompare(index_[id], RowsOf(inputs), index_[id]);
}

void ReachabilityMap::FastSetReachabilityToUnion(IdSpan inputs,
                                                 InstructionId id) {
  rows_.Assign(index_[id], RowsOf(inputs), index_[id]);
}

void ReachabilityMap::Replace(InstructionId original,
                              InstructionId replacement) {
  const int32_t row = index_[original];
  index_.Set(original, DenseIndex::kAbsent);
  index_.Set(replacement, row);
  ids_[row] = replacement;
}

void ReachabilityMap::UpdateReachabilityThroughInstruction(InstructionId id) {
  const int32_t row = index_[id];
  IdList inputs;
  InputRows(id, inputs);
  if (!rows_.AssignAndCompare(row, inputs, row)) return;

  if (order_.empty()) {
    order_.resize(ids_.size());
    std::iota(order_.begin(), order_.end(), 0);
    place_ = order_;
  }
  // Any edge, even one whose own update is yet to come, may run against the
  // order; the sweep then starts over in a new one.
  std::vector<bool> changed(ids_.size());
  changed[row] = true;
  if (Sweep(changed)) return;
  Reorder((*module_)[id].parent);
  Sweep(changed);
}

bool ReachabilityMap::Sweep(std::vector<bool>& changed) {
  IdList inputs;
  for (int32_t row : order_) {
    if (!module_->HasInstruction(ids_[row])) continue;
    InputRows(ids_[row], inputs);
    // An instruction that was added since has no row.
    inputs.erase(std::remove(inputs.begin(), inputs.end(), DenseIndex::kAbsent),
                 inputs.end());
    bool stale = false;
    for (int32_t input : inputs) {
      if (place_[input] > place_[row]) return false;
      stale |= changed[input];
    }
    if (stale && rows_.AssignAndCompare(row, inputs, row)) changed[row] = true;
  }
  return true;
}

void ReachabilityMap::Reorder(ComputationId computation) {
  const std::vector<InstructionId> sorted =
      *TopologicalOrder(*module_, computation);
  order_.clear();
  for (InstructionId id : sorted) {
    const int32_t row = index_[id];
    if (row == DenseIndex::kAbsent) continue;
    place_[row] = order_.size();
    order_.push_back(row);
  }
}

}  // namespace hlofuzz::native
