#include <queue>

#include "base/text.h"
#include "hlo/graph.h"
#include "reference/memory/trace.h"

namespace hlofuzz::reference {

// Ranks go by names, so that an order survives the removal of other
// instructions.
Sequences OrderOf(const Module& module, uint64_t seed) {
  Sequences sequences = ListedSequences(module);
  std::vector<std::vector<InstructionId>> successors(
      module.instructions.size());
  std::vector<size_t> waiting(module.instructions.size());
  for (auto& [computation, sequence] : sequences) {
    if (seed == 0) {
      sequence = *TopologicalOrder(module, computation);
      continue;
    }
    std::priority_queue<std::pair<uint64_t, InstructionId>> ready;
    const auto offer = [&](InstructionId id) {
      if (waiting[id] == 0)
        ready.emplace(StableHash(module[id].name, seed), id);
    };
    for (InstructionId id : std::exchange(sequence, {})) {
      for (const IdList* inputs :
           {&module[id].operands, &module[id].control_predecessors}) {
        for (InstructionId input : *inputs) successors[input].push_back(id);
        waiting[id] += inputs->size();
      }
      offer(id);
    }
    while (!ready.empty()) {
      const InstructionId id = sequence.emplace_back(ready.top().second);
      ready.pop();
      for (InstructionId next : successors[id]) {
        --waiting[next];
        offer(next);
      }
    }
  }
  return sequences;
}

}  // namespace hlofuzz::reference
