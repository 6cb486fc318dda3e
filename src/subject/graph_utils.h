// A subject's cycle detector and call graph.

#ifndef HLOFUZZ_SUBJECT_GRAPH_UTILS_H_
#define HLOFUZZ_SUBJECT_GRAPH_UTILS_H_

#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "hlo/call_graph.h"

namespace hlofuzz {

// A directed graph that refuses to get a cycle.
class CycleDetector {
 public:
  using Node = int32_t;

  virtual ~CycleDetector() = default;
  virtual Node NewNode() = 0;
  virtual void RemoveNode(Node node) = 0;
  virtual bool InsertEdge(Node from, Node to) = 0;
  virtual void RemoveEdge(Node from, Node to) = 0;
  // These two need the edge to be there. The second gives the node that stays.
  virtual bool CanContractEdge(Node from, Node to) = 0;
  virtual std::optional<Node> ContractEdge(Node from, Node to) = 0;

  virtual bool HasEdge(Node from, Node to) = 0;
  // There are two ways to ask.
  virtual bool IsReachable(Node from, Node to, bool is_quick) = 0;
  // Empty if there is none.
  virtual std::vector<Node> FindPath(Node from, Node to) = 0;
  virtual std::vector<Node> Successors(Node node) = 0;
  virtual std::vector<Node> Predecessors(Node node) = 0;
  // Successors first.
  virtual std::vector<Node> PostOrder() = 0;
  // A node carries a tag, which is 0 at first.
  virtual intptr_t ExchangeTag(Node node, intptr_t tag) = 0;
};

class GraphUtilities {
 public:
  virtual ~GraphUtilities() = default;
  virtual std::unique_ptr<CycleDetector> NewCycleDetector() const = 0;
  // Of the computations on these threads, with the pairs of `chosen`.
  virtual absl::StatusOr<CallGraphFacts> BuildCallGraph(
      const Module& module, const Threads& threads,
      const std::vector<ComputationId>& chosen) const = 0;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_GRAPH_UTILS_H_
