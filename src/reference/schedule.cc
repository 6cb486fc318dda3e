#include "reference/schedule.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "reference/reachability.h"

namespace hlofuzz::reference {
namespace {

using Ids = std::vector<InstructionId>;

Ids Predecessors(const Instruction& instruction) {
  Ids ids(instruction.operands.begin(), instruction.operands.end());
  for (InstructionId id : instruction.control_predecessors) ids.push_back(id);
  return ids;
}

std::map<InstructionId, int> Positions(const Ids& sequence) {
  std::map<InstructionId, int> positions;
  for (int i = 0; i < sequence.size(); ++i) positions[sequence[i]] = i;
  return positions;
}

Fault FindSequenceFault(const Module& module, const Computation& computation,
                        const Ids& sequence) {
  const std::map<InstructionId, int> position = Positions(sequence);
  for (InstructionId id : computation.instructions) {
    if (!position.contains(id)) return module[id].name + " is missing";
  }
  if (position.size() > computation.instructions.size()) {
    return computation.name + "'s sequence has an instruction that isn't in it";
  }
  for (int i = 0; i < sequence.size(); ++i) {
    const Instruction& instruction = module[sequence[i]];
    if (position.at(sequence[i]) != i) return instruction.name + " comes twice";
    for (InstructionId input : Predecessors(instruction)) {
      if (position.at(input) < i) continue;
      return instruction.name + " comes before " + module[input].name;
    }
  }
  return std::nullopt;
}

Ids Survivors(const Module& module, const Sequences& stale, ComputationId id) {
  Ids survivors = stale.contains(id) ? stale.at(id) : Ids();
  std::erase_if(survivors, [&](auto s) { return !module.HasInstruction(s); });
  return survivors;
}

}  // namespace

Fault FindScheduleFault(const Module& module, const Sequences& schedule) {
  for (const auto& [id, sequence] : schedule) {
    if (!module.HasComputation(id)) {
      return "a sequence is for a computation that isn't in the module";
    }
  }
  for (ComputationId id : module.ComputationIds()) {
    const Computation& computation = module.computations[id];
    if (computation.is_fusion) {
      if (!schedule.contains(id)) continue;
      return "fusion computation " + computation.name + " has a sequence";
    }
    if (!schedule.contains(id)) return computation.name + " has no sequence";
    if (Fault fault = FindSequenceFault(module, computation, schedule.at(id))) {
      return fault;
    }
  }
  return std::nullopt;
}

bool CanKeepSurvivors(const Module& module, const Sequences& stale) {
  for (ComputationId id : module.ComputationIds()) {
    if (module.computations[id].is_fusion) continue;
    Graph before(module, id);
    const Ids survivors = Survivors(module, stale, id);
    for (size_t i = 1; i < survivors.size(); ++i) {
      before.AddEdge(survivors[i - 1], survivors[i]);
    }
    if (before.HasCycle()) return false;
  }
  return true;
}

Fault FindReorderedSurvivor(const Module& module, const Sequences& stale,
                            const Sequences& updated) {
  for (const auto& [id, sequence] : updated) {
    const auto position = Positions(sequence);
    const Ids survivors = Survivors(module, stale, id);
    for (size_t i = 1; i < survivors.size(); ++i) {
      if (position.at(survivors[i - 1]) < position.at(survivors[i])) continue;
      return module[survivors[i - 1]].name + " stays before " +
             module[survivors[i]].name;
    }
  }
  return std::nullopt;
}

// If a new instruction is as early as can be, then the nearest survivor before
// it is one that it depends on.
Fault FindLateInstruction(const Module& module, const Sequences& stale,
                          const Sequences& updated) {
  for (const auto& [id, sequence] : updated) {
    const Ids list = Survivors(module, stale, id);
    const std::set<InstructionId> survivors(list.begin(), list.end());
    Graph into_new;
    InstructionId nearest = kNoId;
    for (InstructionId next : sequence) {
      if (survivors.contains(next)) {
        nearest = next;
        continue;
      }
      for (auto input : Predecessors(module[next])) {
        into_new.AddEdge(input, next);
      }
      if (nearest != kNoId && !into_new.HasPath(nearest, next)) {
        return module[next].name + " comes before " + module[nearest].name;
      }
    }
  }
  return std::nullopt;
}

}  // namespace hlofuzz::reference
