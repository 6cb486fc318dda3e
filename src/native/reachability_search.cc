#include "native/reachability_search.h"

#include <bit>

#include "hlo/graph.h"

namespace hlofuzz::native {

ReachabilitySearch::ReachabilitySearch(const Module& module,
                                       ComputationId computation)
    : module_(&module),
      order_(*TopologicalOrder(module, computation)),
      place_(order_) {}

// A path stays between its ends in the order, so one pass backwards over a
// bitmap of that stretch finds it, with no stack.
bool ReachabilitySearch::IsReachable(InstructionId from,
                                     InstructionId to) const {
  const int32_t last = place_[to];
  const int32_t distance = last - place_[from];
  if (distance <= 0) return distance == 0;
  // Bit i stands for the instruction i places before `to`.
  absl::InlinedVector<uint64_t, 8> pending(distance / 64 + 1);
  pending[0] = 1;
  for (size_t word = 0; word < pending.size(); ++word) {
    while (pending[word] != 0) {
      const int32_t back = word * 64 + std::countr_zero(pending[word]);
      pending[word] &= pending[word] - 1;
      const Instruction& instruction = (*module_)[order_[last - back]];
      for (const IdList* inputs :
           {&instruction.operands, &instruction.control_predecessors}) {
        for (InstructionId input : *inputs) {
          const int32_t bit = last - place_[input];
          if (bit == distance) return true;
          if (bit < distance) pending[bit / 64] |= uint64_t{1} << (bit % 64);
        }
      }
    }
  }
  return false;
}

}  // namespace hlofuzz::native
