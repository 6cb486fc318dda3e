#include "properties/reachability/triggers.h"

#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "hlo/editor.h"
#include "hlo/opcodes.h"
#include "reference/reachability.h"

namespace hlofuzz {

namespace {

using Removed = std::optional<Case>;

// Whether collectives that must run together also have to wait for each other.
bool HasChannelCycle(const Module& module, ComputationId computation) {
  const auto groups = reference::SharedChannels(module, computation);
  if (groups.empty()) return false;
  std::map<InstructionId, InstructionId> leaders;
  for (const auto& group : groups) {
    for (InstructionId id : group) leaders[id] = group[0];
  }
  const auto merged = [&](InstructionId id) {
    return leaders.contains(id) ? leaders[id] : id;
  };
  reference::Graph graph;
  for (InstructionId id : module.computations[computation].instructions) {
    for (const IdList& inputs :
         {module[id].operands, module[id].control_predecessors}) {
      for (InstructionId input : inputs) {
        graph.AddEdge(merged(input), merged(id));
      }
    }
  }
  return graph.HasCycle();
}

Removed WithOwnChannels(const Case& original,
                        const std::set<ComputationId>& computations) {
  int64_t last_channel = 0;
  for (const Instruction& instruction : original.module.instructions) {
    last_channel =
        std::max(last_channel, CollectiveChannel(instruction).value_or(0));
  }
  // Well clear of the channels of sends and receives too.
  last_channel += 1'000'000;
  Removed result;
  for (ComputationId computation : computations) {
    for (const auto& group :
         reference::SharedChannels(original.module, computation)) {
      if (!result) result = original;
      for (InstructionId id : group) {
        SetAttribute(result->module[id].attributes, "channel_id",
                     absl::StrCat(++last_channel));
      }
    }
  }
  return result;
}

// Calls `visit(module, edit)` after each of the case's edits.
template <typename Visit>
void ForEachEdit(const Case& test_case, Visit visit) {
  if (std::ranges::none_of(test_case.steps, &Step::IsEdit)) return;
  Editor editor(test_case.module);
  for (const Step& step : test_case.steps) {
    if (!step.IsEdit()) continue;
    if (const auto edit = editor.Apply(step); edit.ok()) {
      visit(editor.module(), *edit);
    }
  }
}

Removed CyclicSharedChannel(const Case& original) {
  std::set<ComputationId> cyclic;
  for (ComputationId id : original.module.ComputationIds()) {
    if (HasChannelCycle(original.module, id)) cyclic.insert(id);
  }
  ForEachEdit(original, [&](const Module& module, const Edit& edit) {
    if (original.module.HasComputation(edit.computation) &&
        HasChannelCycle(module, edit.computation)) {
      cyclic.insert(edit.computation);
    }
  });
  return WithOwnChannels(original, cyclic);
}

Removed EditBesideSharedChannel(const Case& original) {
  std::set<ComputationId> edited;
  ForEachEdit(original, [&](const Module&, const Edit& edit) {
    if (original.module.HasComputation(edit.computation)) {
      edited.insert(edit.computation);
    }
  });
  return WithOwnChannels(original, edited);
}

Removed ControlEdgeIntoLeaf(const Case& original) {
  return WithoutControlEdges(original, [&](InstructionId, InstructionId to) {
    return original.module[to].operands.empty();
  });
}

}  // namespace

std::vector<Trigger> ReachabilityTriggers() {
  return {{"cyclic-shared-channel", CyclicSharedChannel},
          {"edit-beside-shared-channel", EditBesideSharedChannel},
          {"control-edge-into-leaf", ControlEdgeIntoLeaf}};
}

}  // namespace hlofuzz
