// XLA's GraphCycles and CallGraph.

#include <algorithm>
#include <set>

#include "base/status.h"
#include "subject/parts.h"
#include "subject/xla/graphs.h"
#include "xla/service/call_graph.h"
#include "xla/service/graphcycles/graphcycles.h"

namespace hlofuzz {

namespace {

class XlaCycleDetector : public CycleDetector {
 public:
  Node NewNode() override { return graph_.NewNode(); }
  void RemoveNode(Node node) override { graph_.RemoveNode(node); }
  bool InsertEdge(Node from, Node to) override {
    return graph_.InsertEdge(from, to);
  }
  void RemoveEdge(Node from, Node to) override { graph_.RemoveEdge(from, to); }
  bool CanContractEdge(Node from, Node to) override {
    return graph_.CanContractEdge(from, to);
  }
  std::optional<Node> ContractEdge(Node from, Node to) override {
    return graph_.ContractEdge(from, to);
  }
  bool HasEdge(Node from, Node to) override { return graph_.HasEdge(from, to); }
  bool IsReachable(Node from, Node to, bool is_quick) override {
    return is_quick ? graph_.IsReachableNonConst(from, to)
                    : graph_.IsReachable(from, to);
  }
  std::vector<Node> FindPath(Node from, Node to) override {
    std::vector<Node> path(graph_.FindPath(from, to, 0, nullptr));
    graph_.FindPath(from, to, static_cast<int>(path.size()), path.data());
    return path;
  }
  std::vector<Node> Successors(Node node) override {
    return graph_.SuccessorsCopy(node);
  }
  std::vector<Node> Predecessors(Node node) override {
    return graph_.PredecessorsCopy(node);
  }
  std::vector<Node> PostOrder() override {
    graph_.CheckInvariants();
    return graph_.AllNodesInPostOrder();
  }
  intptr_t ExchangeTag(Node node, intptr_t tag) override {
    const auto old = reinterpret_cast<intptr_t>(graph_.GetNodeData(node));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never followed.
    graph_.SetNodeData(node, reinterpret_cast<void*>(tag));
    return old;
  }

 private:
  xla::GraphCycles graph_;
};

CallGraphFacts::Context ContextOf(xla::CallContext context) {
  return context == xla::CallContext::kControlFlow
             ? CallGraphFacts::kControlFlow
         : context == xla::CallContext::kEmbedded ? CallGraphFacts::kEmbedded
         : context == xla::CallContext::kBoth     ? CallGraphFacts::kBoth
                                                  : CallGraphFacts::kNoContext;
}

class XlaUtilities : public GraphUtilities {
  std::unique_ptr<CycleDetector> NewCycleDetector() const override {
    return std::make_unique<XlaCycleDetector>();
  }

  absl::StatusOr<CallGraphFacts> BuildCallGraph(
      const Module& module, const Threads& threads,
      const std::vector<ComputationId>& chosen) const override {
    XlaModule built(module);
    HLOFUZZ_RETURN_IF_ERROR(built.Build());
    const auto graph = xla::CallGraph::Build(&built.module(), AsSet(threads));
    const auto id_of = [&](const xla::HloComputation* computation) {
      return built.OurComputationId(computation->unique_id());
    };
    const auto site_of = [&](const xla::HloInstruction* site) {
      return site ? built.OurInstructionId(site->unique_id()) : kNoId;
    };
    CallGraphFacts facts = {.is_flat = graph->IsFlattened()};
    for (const xla::CallGraphNode& node : graph->nodes()) {
      CallGraphFacts::Node& own = facts.nodes[id_of(node.computation())] = {
          .context = ContextOf(node.context()), .depth = node.depth()};
      std::ranges::transform(node.callees(), std::back_inserter(own.callees),
                             id_of);
      std::ranges::transform(node.callers(), std::back_inserter(own.callers),
                             id_of);
      std::ranges::transform(graph->GetComputationCallers(node.computation()),
                             std::back_inserter(own.calling_sites), site_of);
      for (const xla::HloInstruction* member :
           node.computation()->instructions()) {
        if (const xla::CallSite* site = node.GetCallSite(member))
          own.call_sites.push_back(site_of(site->instruction()));
      }
      for (auto* ids :
           {&own.callees, &own.callers, &own.call_sites, &own.calling_sites})
        std::ranges::sort(*ids);
    }
    std::set<ComputationId> called;
    for (ComputationId id : chosen) {
      if (threads.empty() && graph->CanReach(built.computation(module.entry),
                                             built.computation(id)))
        called.insert(id);
    }
    for (ComputationId a : chosen) {
      for (ComputationId b : chosen) {
        xla::HloComputation *first = built.computation(a),
                            *second = built.computation(b);
        const auto [of_a, of_b] = graph->NearestAncestorsInSameComputation(
            first->root_instruction(), second->root_instruction());
        facts.pairs[{a, b}] = {graph->Dominates(first, second),
                               graph->CanReach(first, second),
                               {site_of(of_a), site_of(of_b)}};
        if (!called.contains(a) || !called.contains(b)) continue;
        std::vector<ComputationId>& common = facts.pairs[{a, b}].common_callers;
        std::ranges::transform(
            graph->NearestCommonAncestorComputations({first, second}),
            std::back_inserter(common), id_of);
        std::ranges::sort(common);
      }
    }
    for (auto* visits : {&facts.visits, &facts.visits_from_entry}) {
      if (visits != &facts.visits && !facts.nodes.contains(module.entry))
        continue;
      const auto visit = [&](const xla::CallGraphNode& node) {
        visits->push_back(id_of(node.computation()));
        return absl::OkStatus();
      };
      HLOFUZZ_RETURN_IF_ERROR(graph->VisitNodes(
          visit, /*visit_unreachable_nodes=*/visits == &facts.visits));
    }
    return facts;
  }
};

}  // namespace

const GraphUtilities& XlaGraphUtilities() {
  static const XlaUtilities kUtilities;
  return kUtilities;
}

}  // namespace hlofuzz
