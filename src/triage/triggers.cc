// Each trigger is as narrow as its defect: the wider it is, the more other
// faults could hide behind it.

#include "triage/triggers.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "hlo/domain.h"
#include "hlo/editor.h"
#include "hlo/graph.h"
#include "hlo/opcodes.h"
#include "hlo/shape.h"
#include "properties/checks/regions.h"
#include "reference/domains.h"
#include "reference/reachability.h"
#include "triage/loading_triggers.h"
#include "triage/program_triggers.h"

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

// Drops the control edges for which `matches(from, to)`.
template <typename Matches>
Removed WithoutControlEdges(const Case& original, Matches matches) {
  Removed result;
  const Module& module = original.module;
  for (InstructionId to = 0; to < module.instructions.size(); ++to) {
    for (InstructionId from : module[to].control_predecessors) {
      if (!matches(from, to)) continue;
      if (!result) result = original;
      IdList& kept = result->module[to].control_predecessors;
      kept.erase(std::ranges::find(kept, from));
    }
  }
  return result;
}

Removed ControlEdgeIntoLeaf(const Case& original) {
  return WithoutControlEdges(original, [&](InstructionId, InstructionId to) {
    return original.module[to].operands.empty();
  });
}

Removed AnyControlEdge(const Case& original) {
  return WithoutControlEdges(original,
                             [](InstructionId, InstructionId) { return true; });
}

Removed ControlEdgeOn(const Case& original, const Names& opcodes) {
  return WithoutControlEdges(
      original, [&](InstructionId from, InstructionId to) {
        return std::ranges::count(opcodes, original.module[from].opcode) +
                   std::ranges::count(opcodes, original.module[to].opcode) >
               0;
      });
}

Removed ControlEdgeOnDomain(const Case& original) {
  const auto domains =
      reference::DomainsOfKind(original.module, KindOf(original));
  return WithoutControlEdges(
      original, [&](InstructionId from, InstructionId to) {
        return domains.contains(from) || domains.contains(to);
      });
}

// The fused parameters of a fusion that receives one value twice once the
// domains are gone, and those of the fusions inside it.
Removed ControlEdgeOnMergedParameter(const Case& original) {
  const Module& module = original.module;
  const auto domains = reference::DomainsOfKind(module, KindOf(original));
  std::set<ComputationId> merged;
  for (InstructionId id = module.instructions.size() - 1; id >= 0; --id) {
    if (module[id].opcode != "fusion") continue;
    std::set<InstructionId> values;
    bool has_domain = false;
    for (InstructionId operand : module[id].operands) {
      for (; domains.contains(operand); operand = module[operand].operands[0]) {
        has_domain = true;
      }
      values.insert(operand);
    }
    if (merged.contains(module[id].parent) ||
        (has_domain && values.size() < module[id].operands.size())) {
      merged.insert(module[id].callees[0].id);
    }
  }
  const auto is_merged = [&](InstructionId id) {
    return module[id].opcode == "parameter" &&
           merged.contains(module[id].parent);
  };
  return WithoutControlEdges(original,
                             [&](InstructionId from, InstructionId to) {
                               return is_merged(from) || is_merged(to);
                             });
}

// Control edges into instructions that no Update has placed yet.
Removed ControlEdgeIntoNewInstruction(const Case& original) {
  std::vector<Step> steps;
  std::set<std::string> unplaced;
  std::set<std::vector<std::string>> dropped;
  for (const Step& step : original.steps) {
    if (step.verb == Verb::kUpdate) unplaced.clear();
    if (step.verb == Verb::kAdd || step.verb == Verb::kAddCaller ||
        step.verb == Verb::kAddComputation) {
      unplaced.insert(step.arguments[1]);
    }
    if (step.verb == Verb::kAddControl &&
        unplaced.contains(step.arguments[1])) {
      dropped.insert(step.arguments);
    } else if (step.verb != Verb::kRemoveControl ||
               dropped.erase(step.arguments) == 0) {
      steps.push_back(step);
    }
  }
  if (steps.size() == original.steps.size()) return std::nullopt;
  return Case{original.module, std::move(steps)};
}

// No computation that is still there has a sequence.
Removed EmptySchedule(const Case& original) {
  if (original.document) return WithoutEmptySchedule(original);
  std::set<std::string> scheduled;
  for (const auto& [id, sequence] : ListedSequences(original.module)) {
    scheduled.insert(original.module.computations[id].name);
  }
  for (const Step& step : original.steps) {
    if (step.verb == Verb::kSchedule) scheduled.insert(step.arguments[0]);
    if (step.verb == Verb::kUnschedule ||
        step.verb == Verb::kRemoveComputation) {
      scheduled.erase(step.arguments[0]);
    }
  }
  if (!scheduled.empty()) return std::nullopt;
  Case result = original;
  std::erase_if(result.steps, [](const Step& step) {
    return step.verb == Verb::kUnschedule;
  });
  return result;
}

// Gives each a user.
Removed UnusedDomain(const Case& original) {
  const Module& module = original.module;
  const std::vector<int32_t> uses = UseCounts(module);
  Removed result;
  for (InstructionId id : reference::DomainsOfKind(module, KindOf(original))) {
    if (uses[id] > 0 || module.computations[module[id].parent].root == id) {
      continue;
    }
    if (!result) result = original;
    Instruction user = {.operands = {id},
                        .name = module[id].name + ".user",
                        .shape = kScalarShape};
    MakePlain(module, user);
    result->module.Add(module[id].parent, std::move(user));
  }
  if (result) MakeNamesUnique(result->module);
  return result;
}

// Spells a tuple of equal shardings as the one sharding.
Removed TupleOfEqualShardings(const Case& original) {
  Removed result;
  for (InstructionId id :
       reference::DomainsOfKind(original.module, kShardingKind)) {
    const DomainSides sides = SidesOf(original.module[id]);
    const auto respelled = [](absl::string_view side) {
      std::string single = CanonicalMetadata(side);
      return absl::StartsWith(side, "{{") && !absl::StartsWith(single, "{{")
                 ? single
                 : std::string(side);
    };
    const std::string operand_side = respelled(sides.operand_side);
    const std::string user_side = respelled(sides.user_side);
    if (operand_side == sides.operand_side && user_side == sides.user_side) {
      continue;
    }
    if (!result) result = original;
    SetSides(result->module[id], {sides.kind, operand_side, user_side});
  }
  return result;
}

constexpr Trigger kTriggers[] = {
    {"cyclic-shared-channel", CyclicSharedChannel},
    {"edit-beside-shared-channel", EditBesideSharedChannel},
    {"control-edge-into-leaf", ControlEdgeIntoLeaf},
    {"control-edge-into-new-instruction", ControlEdgeIntoNewInstruction},
    {"empty-schedule", EmptySchedule},
    {"unused-domain", UnusedDomain},
    {"control-edge-on-domain", ControlEdgeOnDomain},
    {"control-edge-on-merged-parameter", ControlEdgeOnMergedParameter},
    {"tuple-of-equal-shardings", TupleOfEqualShardings},
    {"name-without-number", WithNumberedNames},
    {"id-of-two-kinds", WithIdsOfTheirOwn},
    {"negative-zero", WithoutNegativeZeros},
    {"escape-in-frontend-attribute", WithoutEscapesInFrontendAttributes},
    {"huge-number", WithoutHugeNumbers},
    {"control-edge", AnyControlEdge},
    {"repeated-fusion-operand", WithDistinctFusionOperands},
    {"effect-at-fusion", WithoutEffectsAtFusions},
    {.name = "control-edge-on", .remove_named = ControlEdgeOn},
    {.name = "loop-test", .remove_named = WithLoopTestsMirrored},
    {.name = "operation",
     .remove_named = WithOperationsHidden,
     .check_names = CheckPattern},
    {.name = "opcode", .remove_named = WithoutOpcodes},
    {.name = "attribute", .remove_named = WithoutAttributes},
    {.name = "word", .remove_named = WithoutWords},
    {.name = "line-with", .remove_named = WithoutLines},
};

}  // namespace

absl::Span<const Trigger> AllTriggers() { return kTriggers; }

}  // namespace hlofuzz
