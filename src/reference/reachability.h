// Reachability by plain search. The other references build on it.

#ifndef HLOFUZZ_REFERENCE_REACHABILITY_H_
#define HLOFUZZ_REFERENCE_REACHABILITY_H_

#include <map>
#include <set>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlo/module.h"

namespace hlofuzz::reference {

enum class Follow { kAllEdges, kOperands, kControlEdges };

// A directed graph on any instruction ids.
class Graph {
 public:
  Graph() = default;
  Graph(const Module& module, ComputationId computation,
        Follow follow = Follow::kAllEdges);

  void AddEdge(InstructionId from, InstructionId to);

  // `to`, and all from which a path leads to it.
  std::vector<InstructionId> Ancestors(InstructionId to) const;
  bool HasPath(InstructionId from, InstructionId to) const;
  bool HasCycle() const;

 private:
  int NodeOf(InstructionId id);

  absl::flat_hash_map<InstructionId, int> nodes_;
  std::vector<InstructionId> ids_;
  std::vector<IdList> predecessors_;
};

// The groups of two or more collectives that share a channel.
std::vector<std::vector<InstructionId>> SharedChannels(
    const Module& module, ComputationId computation);

// The most that XLA's channel dependencies may add: collectives that share a
// channel count as reaching each other.
Graph WithChannelEdges(const Module& module, ComputationId computation);

// A reachability map under its primitives: each instruction's row is the set
// that it is reachable from.
struct Rows {
  std::map<InstructionId, std::set<InstructionId>> of;

  void SetReachable(InstructionId from, InstructionId to);
  bool SetToUnion(IdSpan inputs, InstructionId id);
  void Replace(InstructionId original, InstructionId replacement);
};

}  // namespace hlofuzz::reference

#endif  // HLOFUZZ_REFERENCE_REACHABILITY_H_
