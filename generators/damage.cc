#include "generators/damage.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "generators/crowds.h"
#include "generators/edits.h"

namespace hlofuzz {
namespace {

using enum Feature;
using Sequence = std::vector<InstructionId>;

Sequence RandomValidOrder(const Module& module, ComputationId computation,
                          Dice& dice) {
  absl::flat_hash_map<InstructionId, Sequence> successors;
  absl::flat_hash_map<InstructionId, int> waiting;
  Sequence ready;
  for (InstructionId id : module.computations[computation].instructions) {
    for (const IdList* inputs :
         {&module[id].operands, &module[id].control_predecessors}) {
      for (InstructionId input : *inputs) successors[input].push_back(id);
      waiting[id] += inputs->size();
    }
    if (waiting[id] == 0) ready.push_back(id);
  }
  Sequence order;
  while (!ready.empty()) {
    std::swap(ready[dice.Draw(ready.size())], ready.back());
    order.push_back(ready.back());
    ready.pop_back();
    for (InstructionId next : successors[order.back()]) {
      if (--waiting[next] == 0) ready.push_back(next);
    }
  }
  return order;
}

Step ScheduleStep(const Module& module, ComputationId computation,
                  const Sequence& sequence) {
  Step step = {Verb::kSchedule, {module.computations[computation].name}};
  for (InstructionId id : sequence) step.arguments.push_back(module[id].name);
  return step;
}

// Moves an instruction anywhere, or to just before one of its predecessors.
// Before the last of them, it breaks that one edge alone.
void Move(const Module& module, Sequence& sequence, Dice& dice) {
  const InstructionId id =
      dice.Chance(35) ? BusiestOf(module, sequence) : dice.Pick(sequence);
  std::erase(sequence, id);
  const IdList& control = module[id].control_predecessors;
  const IdList& inputs =
      !control.empty() && dice.Chance(70) ? control : module[id].operands;
  auto place = sequence.begin() + dice.Draw(sequence.size() + 1);
  if (!inputs.empty() && dice.Chance(70)) {
    place = dice.Chance(50)
                ? std::ranges::find(sequence, dice.Pick(inputs))
                : std::find_first_of(sequence.rbegin(), sequence.rend(),
                                     inputs.begin(), inputs.end())
                          .base() -
                      1;
  }
  sequence.insert(place, id);
}

// Adds `id`, or overwrites another with it so that the count is still right.
void Intrude(InstructionId id, Sequence& sequence, Dice& dice) {
  if (dice.Chance(50)) {
    sequence[dice.Draw(sequence.size())] = id;
  } else {
    sequence.insert(sequence.end() - dice.Draw(sequence.size() + 1), id);
  }
}

// Returns false if this kind of damage doesn't fit the computation.
bool Damage(Feature damage, const Module& module, ComputationId computation,
            Dice& dice, std::vector<Step>& steps) {
  const Computation& owner = module.computations[computation];
  if (owner.is_fusion != (damage == kFusionSequence)) return false;
  if (damage == kMissingSequence) {
    steps.push_back({Verb::kUnschedule, {owner.name}});
    return true;
  }
  Sequence sequence = RandomValidOrder(module, computation, dice);
  if (damage == kMovedInSchedule) {
    Move(module, sequence, dice);
  } else if (damage == kDroppedFromSchedule) {
    sequence.erase(sequence.end() - 1 - dice.Draw(sequence.size()));
  } else if (damage == kRepeatedInSchedule) {
    Intrude(dice.Pick(sequence), sequence, dice);
  } else if (damage == kForeignInSchedule) {
    const ComputationId other = dice.Pick(module.ComputationIds());
    if (other == computation) return false;
    Intrude(dice.Pick(module.computations[other].instructions), sequence, dice);
  }
  steps.push_back(ScheduleStep(module, computation, sequence));
  return true;
}

// The entry as often as all the others together.
ComputationId PickComputation(const Module& module, Dice& dice) {
  return dice.Chance(50) ? dice.Pick(module.ComputationIds()) : module.entry;
}

}  // namespace

void AddShuffledSequences(Case& test_case, Dice& dice) {
  // Says in the text what the steps start from.
  test_case.module.is_scheduled = true;
  if (!dice.Wants(kShuffledSchedule)) return;
  const Module& module = test_case.module;
  for (int count = dice.DrawCount(3); count > 0; --count) {
    const ComputationId id = PickComputation(module, dice);
    if (module.computations[id].is_fusion) continue;
    test_case.steps.push_back(
        ScheduleStep(module, id, RandomValidOrder(module, id, dice)));
    dice.Note(kShuffledSchedule);
  }
}

void AddScheduleDamage(Case& test_case, Dice& dice) {
  AddShuffledSequences(test_case, dice);
  std::optional<EditGenerator> edits;
  if (dice.Takes(kStaleSchedule)) {
    edits.emplace(test_case, dice);
    for (int count = dice.DrawCount(3); count > 0; --count) edits->AddAnyEdit();
  }
  const Module& module = edits ? edits->module() : test_case.module;
  // Two faults can cancel out in a count, such as that of the sequences.
  static constexpr int kCounts[] = {0, 1, 1, 1, 1, 2, 3};
  for (int count = dice.Pick(kCounts); count > 0; --count) {
    const Feature damage = dice.Choose({kMovedInSchedule, kDroppedFromSchedule,
                                        kRepeatedInSchedule, kForeignInSchedule,
                                        kMissingSequence, kFusionSequence});
    for (int attempt = 0; attempt < 4; ++attempt) {
      const ComputationId id = PickComputation(module, dice);
      if (Damage(damage, module, id, dice, test_case.steps) &&
          dice.Note(damage)) {
        break;
      }
    }
  }
}

}  // namespace hlofuzz
