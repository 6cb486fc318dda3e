#include "generators/schedule/damage.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "generators/graphs/edits.h"
#include "generators/graphs/long_lists.h"
#include "generators/schedule/features.h"
#include "generators/schedule/steps.h"

namespace hlofuzz {
namespace {

using namespace feature;
using Sequence = std::vector<InstructionId>;

Sequence RandomValidOrder(const Module& module, ComputationId computation,
                          Sampler& sampler) {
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
    std::swap(ready[sampler.Draw(ready.size())], ready.back());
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
  Step step = {verb::kSchedule, {module.computations[computation].name}};
  for (InstructionId id : sequence) step.arguments.push_back(module[id].name);
  return step;
}

// Moves an instruction anywhere, or to just before one of its predecessors.
// Before the last of them, it breaks that one edge alone.
void Move(const Module& module, Sequence& sequence, Sampler& sampler) {
  const InstructionId id =
      sampler.Chance(35) ? BusiestOf(module, sequence) : sampler.Pick(sequence);
  std::erase(sequence, id);
  const IdList& control = module[id].control_predecessors;
  const IdList& inputs =
      !control.empty() && sampler.Chance(70) ? control : module[id].operands;
  auto place = sequence.begin() + sampler.Draw(sequence.size() + 1);
  if (!inputs.empty() && sampler.Chance(70)) {
    place = sampler.Chance(50)
                ? std::ranges::find(sequence, sampler.Pick(inputs))
                : std::find_first_of(sequence.rbegin(), sequence.rend(),
                                     inputs.begin(), inputs.end())
                          .base() -
                      1;
  }
  sequence.insert(place, id);
}

// Adds `id`, or overwrites another with it so that the count is still right.
void Intrude(InstructionId id, Sequence& sequence, Sampler& sampler) {
  if (sampler.Chance(50)) {
    sequence[sampler.Draw(sequence.size())] = id;
  } else {
    sequence.insert(sequence.end() - sampler.Draw(sequence.size() + 1), id);
  }
}

// Returns false if this kind of damage doesn't fit the computation.
bool Damage(Feature damage, const Module& module, ComputationId computation,
            Sampler& sampler, std::vector<Step>& steps) {
  const Computation& owner = module.computations[computation];
  if (owner.is_fusion != (damage == kFusionSequence)) return false;
  if (damage == kMissingSequence) {
    steps.push_back({verb::kUnschedule, {owner.name}});
    return true;
  }
  Sequence sequence = RandomValidOrder(module, computation, sampler);
  if (damage == kMovedInSchedule) {
    Move(module, sequence, sampler);
  } else if (damage == kDroppedFromSchedule) {
    sequence.erase(sequence.end() - 1 - sampler.Draw(sequence.size()));
  } else if (damage == kRepeatedInSchedule) {
    Intrude(sampler.Pick(sequence), sequence, sampler);
  } else if (damage == kForeignInSchedule) {
    const ComputationId other = sampler.Pick(module.ComputationIds());
    if (other == computation) return false;
    Intrude(sampler.Pick(module.computations[other].instructions), sequence,
            sampler);
  }
  steps.push_back(ScheduleStep(module, computation, sequence));
  return true;
}

// The entry as often as all the others together.
ComputationId PickComputation(const Module& module, Sampler& sampler) {
  return sampler.Chance(50) ? sampler.Pick(module.ComputationIds())
                            : module.entry;
}

}  // namespace

void AddShuffledSequences(Case& test_case, Sampler& sampler) {
  // Says in the text what the steps start from.
  test_case.module.is_scheduled = true;
  if (!sampler.Wants(kShuffledSchedule)) return;
  const Module& module = test_case.module;
  for (int count = sampler.DrawCount(3); count > 0; --count) {
    const ComputationId id = PickComputation(module, sampler);
    if (module.computations[id].is_fusion) continue;
    test_case.steps.push_back(
        ScheduleStep(module, id, RandomValidOrder(module, id, sampler)));
    sampler.Note(kShuffledSchedule);
  }
}

void AddScheduleDamage(Case& test_case, Sampler& sampler) {
  AddShuffledSequences(test_case, sampler);
  std::optional<EditGenerator> edits;
  if (sampler.Takes(kStaleSchedule)) {
    edits.emplace(test_case, sampler);
    for (int count = sampler.DrawCount(3); count > 0; --count)
      edits->AddAnyEdit();
  }
  const Module& module = edits ? edits->module() : test_case.module;
  // Two faults can cancel out in a count, such as that of the sequences.
  static constexpr int kCounts[] = {0, 1, 1, 1, 1, 2, 3};
  for (int count = sampler.Pick(kCounts); count > 0; --count) {
    const Feature damage = sampler.Choose(
        {kMovedInSchedule, kDroppedFromSchedule, kRepeatedInSchedule,
         kForeignInSchedule, kMissingSequence, kFusionSequence});
    for (int attempt = 0; attempt < 4; ++attempt) {
      const ComputationId id = PickComputation(module, sampler);
      if (Damage(damage, module, id, sampler, test_case.steps) &&
          sampler.Note(damage)) {
        break;
      }
    }
  }
}

void UnscheduleOtherThreads(Case& test_case, Sampler& sampler) {
  const Threads chosen = test_case.AllSettings(Verb::kOnlyThread);
  if (chosen.empty() || !sampler.Wants(feature::kUnscheduledThread)) return;
  std::vector<Step>& steps = test_case.steps;
  for (const Computation& computation : test_case.module.computations) {
    if (RunsOn(computation, chosen) || computation.is_fusion) continue;
    steps.insert(std::ranges::find_if(steps,
                                      [](const Step& step) {
                                        return step.verb != verb::kSchedule;
                                      }),
                 {verb::kUnschedule, {computation.name}});
    sampler.Note(feature::kUnscheduledThread);
  }
}

}  // namespace hlofuzz
