// What a call graph says of a module, as plain data.

#ifndef HLOFUZZ_HLO_CALL_GRAPH_H_
#define HLOFUZZ_HLO_CALL_GRAPH_H_

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "hlo/module.h"

namespace hlofuzz {

struct CallGraphFacts {
  // How a computation runs: as control flow, inside an operation, or both.
  enum Context { kNoContext, kControlFlow, kEmbedded, kBoth };
  struct Node {
    // All are sorted.
    std::vector<ComputationId> callees;
    std::vector<ComputationId> callers;
    // Its own instructions that call, and those that call it.
    std::vector<InstructionId> call_sites;
    std::vector<InstructionId> calling_sites;
    Context context = kNoContext;
    // The longest chain of calls that leads to it.
    int depth = 0;
  };
  // Of two computations, a and b.
  struct Pair {
    bool dominates = false;
    bool reaches = false;
    // The nearest callers of their roots that lie in one computation.
    std::pair<InstructionId, InstructionId> ancestors = {kNoId, kNoId};
    // The computations that call both within the fewest steps, sorted. Only if
    // all threads count, and the entry reaches both.
    std::vector<ComputationId> common_callers = {};

    bool operator==(const Pair&) const = default;
  };

  std::map<ComputationId, Node> nodes;
  std::map<std::pair<ComputationId, ComputationId>, Pair> pairs;
  bool is_flat = false;
  // Callees first: all of them, and those that the entry reaches.
  std::vector<ComputationId> visits;
  std::vector<ComputationId> visits_from_entry;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_HLO_CALL_GRAPH_H_
