#include "native/reachability_map.h"

#include <utility>

#include "hlo/graph.h"

namespace hlofuzz::native {

ReachabilityMap::ReachabilityMap(const Module& module,
                                 std::vector<InstructionId> ids,
                                 RowOptions options, Unfilled)
    : module_(&module),
      ids_(std::move(ids)),
      index_(ids_),
      rows_(ids_.size(), options),
      visits_before_reorder_(
          options.visits_before_reorder.value_or(ids_.size())) {}

ReachabilityMap::ReachabilityMap(const Module& module,
                                 std::vector<InstructionId> ids,
                                 RowOptions options)
    : ReachabilityMap(module, std::move(ids), options, Unfilled()) {
  for (int32_t row = 0; row < ids_.size(); ++row) rows_.Assign(row, {}, row);
}

ReachabilityMap ReachabilityMap::Build(const Module& module,
                                       ComputationId computation,
                                       RowOptions options) {
  ReachabilityMap map(module, *TopologicalOrder(module, computation), options,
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
    absl::FunctionRef<void(const Instruction&, IdList&)> select,
    RowOptions options) {
  ReachabilityMap map(module, *TopologicalOrder(module, computation), options,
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
  for (const IdList* inputs :
       {&instruction.operands, &instruction.control_predecessors}) {
    for (InstructionId input : *inputs) {
      if (const int32_t row = index_[input]; row != DenseIndex::kAbsent)
        rows.push_back(row);
    }
  }
}

void ReachabilityMap::SetReachable(InstructionId from, InstructionId to) {
  LinkInputsOf(to);
  rows_.Assign(index_[to], {index_[to]}, index_[from]);
}

bool ReachabilityMap::SetReachabilityToUnion(IdSpan inputs, InstructionId id) {
  LinkInputsOf(id);
  return rows_.AssignAndCompare(index_[id], RowsOf(inputs), index_[id]);
}

void ReachabilityMap::FastSetReachabilityToUnion(IdSpan inputs,
                                                 InstructionId id) {
  LinkInputsOf(id);
  rows_.Assign(index_[id], RowsOf(inputs), index_[id]);
}

void ReachabilityMap::Replace(InstructionId original,
                              InstructionId replacement) {
  const int32_t row = index_[original];
  index_.Set(original, DenseIndex::kAbsent);
  index_.Set(replacement, row);
  ids_[row] = replacement;
  LinkInputsOf(replacement);
}

void ReachabilityMap::UpdateReachabilityThroughInstructions(IdSpan ids) {
  IdList scratch;
  for (InstructionId id : ids) {
    LinkInputsOf(id);
    if (!Recompute(index_[id], scratch)) continue;
    if (!propagation_) LinkAll();
    propagation_->Changed(index_[id]);
  }
  if (propagation_ && !propagation_->done()) Propagate(ids[0]);
}

void ReachabilityMap::Propagate(InstructionId id) {
  IdList scratch;
  for (size_t visits = 0; !propagation_->done(); ++visits) {
    // Rows come up twice only where edits have run against the order, but then
    // they can do so again and again.
    if (visits == visits_before_reorder_) Reorder((*module_)[id].parent);
    const int32_t row = propagation_->Next();
    if (Recompute(row, scratch)) propagation_->Changed(row);
  }
}

bool ReachabilityMap::Recompute(int32_t row, IdList& scratch) {
  if (!module_->HasInstruction(ids_[row])) return false;
  InputRows(ids_[row], scratch);
  return rows_.AssignAndCompare(row, scratch, row);
}

void ReachabilityMap::LinkAll() {
  propagation_.emplace(ids_.size());
  IdList inputs;
  for (int32_t row = 0; row < ids_.size(); ++row) {
    if (!module_->HasInstruction(ids_[row])) continue;
    InputRows(ids_[row], inputs);
    for (int32_t input : inputs) propagation_->Link(input, row);
  }
}

void ReachabilityMap::LinkInputsOf(InstructionId id) {
  if (!propagation_ || !module_->HasInstruction(id)) return;
  IdList inputs;
  InputRows(id, inputs);
  for (int32_t input : inputs) propagation_->LinkIfNew(input, index_[id]);
}

void ReachabilityMap::Reorder(ComputationId computation) {
  std::vector<int32_t> order = *TopologicalOrder(*module_, computation);
  for (int32_t& id : order) id = index_[id];
  std::erase(order, DenseIndex::kAbsent);
  propagation_->Reorder(order);
}

}  // namespace hlofuzz::native
