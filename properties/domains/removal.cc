#include "properties/domains/removal.h"

#include <algorithm>
#include <map>

#include "absl/strings/numbers.h"
#include "hlo/graph.h"
#include "properties/session.h"
#include "reference/reachability.h"

namespace hlofuzz {
namespace {

constexpr Rule kDomainLeft = {"domain-left", "no domain of the kind is left"};
constexpr Rule kGraphChanged = {
    "removal-changes-graph",
    "uses refer to what the domains wrapped, and nothing else changes"};
constexpr Rule kOrderChanged = {
    "removal-changes-order", "the ordering of the other instructions is kept"};

// XLA documents that replacing uses merges a fusion's repeated operands, and it
// remakes the fused parameters. So instructions are compared by label: that of
// a fused parameter stands for the value that it receives, and any other's is
// its id. Both modules share `labels`.
using Label = InstructionId;
using FusedLabels = std::map<std::pair<ComputationId, Label>, Label>;

struct Node {
  InstructionId id;
  std::vector<Label> operands;
};

struct View {
  View(const Module& source, FusedLabels& fused_labels) : module(source) {
    for (InstructionId id = 0; id < module.instructions.size(); ++id) {
      labels.push_back(id);
    }
    std::vector<ComputationId> callers_first = *CalleesFirst(module);
    std::ranges::reverse(callers_first);
    for (ComputationId computation : callers_first) {
      for (InstructionId id : module.computations[computation].instructions) {
        Add(id, fused_labels);
      }
    }
  }

  void Add(InstructionId id, FusedLabels& fused_labels) {
    const Instruction& instruction = module[id];
    const bool is_fusion = instruction.opcode == "fusion";
    Node& node = nodes[labels[id]] = {id};
    for (InstructionId operand : instruction.operands) {
      if (is_fusion && std::ranges::count(node.operands, labels[operand])) {
        continue;
      }
      node.operands.push_back(labels[operand]);
    }
    if (!is_fusion) return;
    const ComputationId fused = instruction.callees[0].id;
    for (InstructionId member : module.computations[fused].instructions) {
      size_t number = 0;
      if (module[member].opcode != "parameter" ||
          !absl::SimpleAtoi(module[member].literal, &number) ||
          number >= instruction.operands.size()) {
        continue;
      }
      const Label fresh = -2 - static_cast<Label>(fused_labels.size());
      labels[member] =
          fused_labels
              .try_emplace({fused, labels[instruction.operands[number]]}, fresh)
              .first->second;
    }
  }

  std::string Describe(Label label) const {
    if (!nodes.contains(label)) return "no such instruction";
    const Instruction& instruction = module[nodes.at(label).id];
    return absl::StrCat(instruction.name, " = ", instruction.opcode, "(",
                        DescribeList(module, instruction.operands), ")");
  }

  // A control edge of `other`'s computation that no path here stands for.
  std::optional<std::string> FindMissingOrder(const View& other,
                                              ComputationId id) const {
    reference::Graph graph;
    for (InstructionId to : module.computations[id].instructions) {
      for (const IdList& inputs :
           {module[to].operands, module[to].control_predecessors}) {
        for (InstructionId from : inputs) {
          graph.AddEdge(labels[from], labels[to]);
        }
      }
    }
    for (InstructionId to : other.module.computations[id].instructions) {
      for (InstructionId from : other.module[to].control_predecessors) {
        if (graph.HasPath(other.labels[from], other.labels[to])) continue;
        return other.module[from].name + " comes before " +
               other.module[to].name;
      }
    }
    return std::nullopt;
  }

  const Module& module;
  std::vector<Label> labels;
  std::map<Label, Node> nodes;
};

Verdict CompareInstructions(const View& expected, const View& actual) {
  for (const View* view : {&expected, &actual}) {
    for (const auto& [label, node] : view->nodes) {
      const auto wanted = expected.nodes.find(label);
      const auto found = actual.nodes.find(label);
      if (wanted != expected.nodes.end() && found != actual.nodes.end() &&
          wanted->second.operands == found->second.operands &&
          expected.module[wanted->second.id].opcode ==
              actual.module[found->second.id].opcode) {
        continue;
      }
      return Failure(kGraphChanged, expected.Describe(label),
                     actual.Describe(label));
    }
  }
  return kPassed;
}

}  // namespace

Verdict CheckRemoval(const Module& before, const reference::IdSet& removed,
                     const Module& after) {
  for (InstructionId id : removed) {
    if (!after.HasInstruction(id)) continue;
    return Failure(kDomainLeft, before[id].name + " is removed",
                   before[id].name + " is still there");
  }
  if (absl::Status status = CheckWellFormed(after); !status.ok()) {
    return Failure(kGraphChanged, "a well-formed module",
                   std::string(status.message()));
  }
  for (const Instruction& instruction : after.instructions) {
    const IdList& control = instruction.control_predecessors;
    if (reference::IdSet(control.begin(), control.end()).size() <
        control.size()) {
      return Failure(
          kGraphChanged, "each control edge once",
          instruction.name + " follows " + DescribeList(after, control));
    }
  }
  const Module right = reference::WithoutDomains(before, removed);
  FusedLabels fused_labels;
  const View expected(right, fused_labels);
  const View actual(after, fused_labels);
  HLOFUZZ_RETURN_IF_FAILED(CompareInstructions(expected, actual));
  for (ComputationId id : right.ComputationIds()) {
    const InstructionId wanted_root = right.computations[id].root;
    const InstructionId root = after.computations[id].root;
    if (expected.labels[wanted_root] != actual.labels[root]) {
      return Failure(kGraphChanged, "the root is " + right[wanted_root].name,
                     "the root is " + after[root].name);
    }
    if (auto lost = actual.FindMissingOrder(expected, id)) {
      return Failure(kOrderChanged, *lost, "they are unordered");
    }
    if (auto added = expected.FindMissingOrder(actual, id)) {
      return Failure(kOrderChanged, "no new ordering", *added);
    }
  }
  return kPassed;
}

}  // namespace hlofuzz
