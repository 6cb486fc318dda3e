#include "reference/calls.h"

#include <algorithm>

#include "base/text.h"
#include "hlo/graph.h"

namespace hlofuzz::reference {

namespace {

using CallNodes = std::map<ComputationId, CallGraphFacts::Node>;

// All that the starts lead to, without going through `avoided`.
std::set<ComputationId> CalledFrom(const CallNodes& nodes,
                                   std::vector<ComputationId> pending,
                                   ComputationId avoided = kNoId) {
  std::set<ComputationId> found;
  while (!pending.empty()) {
    const ComputationId id = pending.back();
    pending.pop_back();
    if (id != avoided && found.insert(id).second)
      std::ranges::copy(nodes.at(id).callees, std::back_inserter(pending));
  }
  return found;
}

// The root, its caller and so on, for as long as there is just one.
std::vector<InstructionId> CallChainOf(const Module& module,
                                       const CallNodes& nodes,
                                       ComputationId id) {
  std::vector<InstructionId> chain = {module.computations[id].root};
  for (; nodes.at(id).calling_sites.size() == 1;
       id = module[chain.back()].parent)
    chain.push_back(nodes.at(id).calling_sites[0]);
  return chain;
}

std::pair<InstructionId, InstructionId> MeetingOf(const Module& module,
                                                  const CallNodes& nodes,
                                                  ComputationId a,
                                                  ComputationId b) {
  const std::vector<InstructionId> of_b = CallChainOf(module, nodes, b);
  for (InstructionId first : CallChainOf(module, nodes, a)) {
    for (InstructionId second : of_b) {
      if (module[first].parent == module[second].parent) return {first, second};
    }
  }
  return {kNoId, kNoId};
}

std::vector<ComputationId> CommonCallersOf(const CallNodes& nodes,
                                           ComputationId a, ComputationId b) {
  std::set<ComputationId> above_a = {a}, above_b = {b};
  for (;;) {
    std::vector<ComputationId> common;
    std::ranges::set_intersection(above_a, above_b, std::back_inserter(common));
    // One of the two is nearer than anything above it.
    if (above_a.contains(b)) return {b};
    if (above_b.contains(a)) return {a};
    if (!common.empty()) return common;
    for (std::set<ComputationId>* above : {&above_a, &above_b}) {
      for (ComputationId id : std::set(*above))
        above->insert(nodes.at(id).callers.begin(), nodes.at(id).callers.end());
    }
  }
}

CallNodes NodesOf(const Module& module, const Threads& threads) {
  CallNodes nodes;
  for (ComputationId id : module.ComputationIdsOn(threads)) nodes[id];
  for (auto& [id, node] : nodes) {
    for (InstructionId member : module.computations[id].instructions) {
      if (!module[member].callees.empty()) node.call_sites.push_back(member);
      for (const Callee& callee : module[member].callees) {
        if (!nodes.contains(callee.id)) continue;
        node.callees.push_back(callee.id);
        nodes[callee.id].callers.push_back(id);
        nodes[callee.id].calling_sites.push_back(member);
      }
    }
  }
  for (auto& [id, node] : nodes) {
    for (auto* ids :
         {&node.callees, &node.callers, &node.call_sites, &node.calling_sites})
      std::ranges::sort(*ids);
    for (auto* ids : {&node.callees, &node.callers})
      ids->erase(std::ranges::unique(*ids).begin(), ids->end());
  }
  return nodes;
}

}  // namespace

CallGraphFacts WalkCalls(const Module& module, const Threads& threads,
                         const std::vector<ComputationId>& chosen) {
  using enum CallGraphFacts::Context;
  CallGraphFacts facts = {.nodes = NodesOf(module, threads), .is_flat = true};
  std::vector<ComputationId> callers_first = *CalleesFirst(module), uncalled;
  std::ranges::reverse(callers_first);
  for (ComputationId id : callers_first) {
    if (!facts.nodes.contains(id)) continue;
    CallGraphFacts::Node& node = facts.nodes[id];
    if (node.callers.empty()) uncalled.push_back(id);
    int contexts = node.callers.empty() ? kControlFlow : kNoContext;
    for (InstructionId site : node.calling_sites) {
      const CallGraphFacts::Node& caller = facts.nodes[module[site].parent];
      contexts |= IsOneOf(module[site].opcode, {"call", "conditional", "while"})
                      ? caller.context
                      : kEmbedded;
      node.depth = std::max(node.depth, caller.depth + 1);
    }
    node.context = static_cast<CallGraphFacts::Context>(contexts);
    facts.is_flat &= contexts == kEmbedded || (contexts == kControlFlow &&
                                               node.calling_sites.size() <= 1);
  }
  for (ComputationId a : chosen) {
    const auto reached = CalledFrom(facts.nodes, {a}),
               around = CalledFrom(facts.nodes, uncalled, a);
    for (ComputationId b : chosen)
      facts.pairs[{a, b}] = {!around.contains(b), reached.contains(b),
                             MeetingOf(module, facts.nodes, a, b)};
  }
  for (const auto& [id, node] : facts.nodes) facts.visits.push_back(id);
  if (facts.nodes.contains(module.entry))
    std::ranges::copy(CalledFrom(facts.nodes, {module.entry}),
                      std::back_inserter(facts.visits_from_entry));
  for (auto& [ids, pair] : facts.pairs) {
    if (threads.empty() &&
        std::ranges::binary_search(facts.visits_from_entry, ids.first) &&
        std::ranges::binary_search(facts.visits_from_entry, ids.second))
      pair.common_callers = CommonCallersOf(facts.nodes, ids.first, ids.second);
  }
  return facts;
}

}  // namespace hlofuzz::reference
