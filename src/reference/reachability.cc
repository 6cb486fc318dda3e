#include "reference/reachability.h"

#include <algorithm>
#include <utility>

#include "hlo/opcodes.h"

namespace hlofuzz::reference {

Graph::Graph(const Module& module, ComputationId computation, Follow follow) {
  const size_t size = module.computations[computation].instructions.size();
  nodes_.reserve(size);
  ids_.reserve(size);
  predecessors_.reserve(size);
  for (InstructionId id : module.computations[computation].instructions) {
    if (follow != Follow::kControlEdges) {
      for (InstructionId from : module[id].operands) AddEdge(from, id);
    }
    if (follow != Follow::kOperands) {
      for (auto from : module[id].control_predecessors) AddEdge(from, id);
    }
  }
}

int Graph::NodeOf(InstructionId id) {
  const auto [entry, is_new] = nodes_.try_emplace(id, ids_.size());
  if (is_new) {
    ids_.push_back(id);
    predecessors_.emplace_back();
  }
  return entry->second;
}

void Graph::AddEdge(InstructionId from, InstructionId to) {
  const int source = NodeOf(from);
  const int target = NodeOf(to);
  predecessors_[target].push_back(source);
}

std::vector<InstructionId> Graph::Ancestors(InstructionId to) const {
  if (!nodes_.contains(to)) return {to};
  std::vector<char> seen(ids_.size());
  std::vector<int> found;
  found.reserve(ids_.size());
  found.push_back(nodes_.at(to));
  seen[found[0]] = true;
  for (size_t i = 0; i < found.size(); ++i) {
    for (int node : predecessors_[found[i]]) {
      if (!std::exchange(seen[node], true)) found.push_back(node);
    }
  }
  for (int& node : found) node = ids_[node];
  return found;
}

bool Graph::HasPath(InstructionId from, InstructionId to) const {
  return std::ranges::count(Ancestors(to), from) > 0;
}

// Nodes with no successor are peeled off; only a cycle keeps any from that.
bool Graph::HasCycle() const {
  std::vector<int> successors(ids_.size());
  for (const auto& list : predecessors_) {
    for (int node : list) ++successors[node];
  }
  std::vector<int> peeled;
  for (int node = 0; node < ids_.size(); ++node) {
    if (successors[node] == 0) peeled.push_back(node);
  }
  for (size_t i = 0; i < peeled.size(); ++i) {
    for (int node : predecessors_[peeled[i]]) {
      if (--successors[node] == 0) peeled.push_back(node);
    }
  }
  return peeled.size() < ids_.size();
}

std::vector<std::vector<InstructionId>> SharedChannels(
    const Module& module, ComputationId computation) {
  std::map<int64_t, std::vector<InstructionId>> channels;
  for (InstructionId id : module.computations[computation].instructions) {
    if (auto channel = CollectiveChannel(module[id])) {
      channels[*channel].push_back(id);
    }
  }
  std::vector<std::vector<InstructionId>> groups;
  for (const auto& [channel, group] : channels) {
    if (group.size() > 1) groups.push_back(group);
  }
  return groups;
}

Graph WithChannelEdges(const Module& module, ComputationId computation) {
  Graph graph(module, computation);
  for (const auto& group : SharedChannels(module, computation)) {
    for (InstructionId id : group) {
      graph.AddEdge(id, group[0]);
      graph.AddEdge(group[0], id);
    }
  }
  return graph;
}

void Rows::SetReachable(InstructionId from, InstructionId to) {
  of.at(to).insert(from);
}

bool Rows::SetToUnion(IdSpan inputs, InstructionId id) {
  std::set<InstructionId> row = {id};
  for (InstructionId input : inputs) {
    row.insert(of.at(input).begin(), of.at(input).end());
  }
  return std::exchange(of.at(id), row) != row;
}

void Rows::Replace(InstructionId original, InstructionId replacement) {
  std::set<InstructionId> handed_over = of.at(original);
  of.erase(original);
  of[replacement] = std::move(handed_over);
  for (auto& [id, row] : of) {
    if (row.erase(original) > 0) row.insert(replacement);
  }
}

}  // namespace hlofuzz::reference
