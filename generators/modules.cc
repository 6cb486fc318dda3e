#include "generators/modules.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "generators/operations.h"
#include "generators/topology.h"
#include "hlo/graph.h"
#include "hlo/shape.h"

namespace hlofuzz {
namespace {

using enum Feature;

IdList UnusedInstructions(const Module& module, ComputationId computation) {
  const std::vector<int32_t> uses = UseCounts(module);
  IdList unused;
  for (InstructionId id : module.computations[computation].instructions) {
    if (uses[id] == 0) unused.push_back(id);
  }
  return unused;
}

// Has exactly `size` instructions, which must be more than its parameters if it
// has several. A fusable one has no dead code or effects.
ComputationId AddComputation(ModuleDraft& draft, Dice& dice, int size,
                             int parameters, bool fusable) {
  const ComputationId id = draft.AddComputation();
  Operations operations(draft, id, dice);
  Topology topology(dice);
  const bool dead_code = !fusable && dice.Wants(kDeadCode);
  std::vector<InstructionId> values;
  for (int i = 0; i < parameters; ++i) {
    values.push_back(
        draft.Add(id, {.opcode = "parameter", .literal = absl::StrCat(i)}));
  }
  if (values.empty()) values.push_back(operations.AddConstant());

  const auto room = [&]() -> int {
    return size - draft.module.computations[id].instructions.size();
  };
  // Without dead code, the last instruction uses whatever is left over.
  const int reserved = dead_code ? 0 : 1;
  while (room() > reserved) {
    values.push_back(dice.Takes(kLeaf)
                         ? operations.AddConstant()
                         : operations.AddAny(topology.NextOperands(values),
                                             room() - reserved, fusable));
  }
  if (room() > 0) {
    values.push_back(operations.AddPlain(UnusedInstructions(draft.module, id)));
  }
  const size_t back = dead_code ? dice.Draw(values.size()) : 0;
  draft.module.computations[id].root = values.rbegin()[back];
  if (back > 0) dice.Note(kDeadCode);
  return id;
}

void AddHelpers(ModuleDraft& draft, Dice& dice) {
  if (!std::ranges::any_of(std::array{kCall, kLoop, kConditional, kFusion},
                           [&](Feature f) { return dice.Allows(f); })) {
    return;
  }
  for (int count = dice.DrawCount(6) - 1; count > 0 && dice.HasBudget();
       --count) {
    // A fault may hide in any computation, so a few helpers are large.
    const int size = dice.Chance(4) ? dice.DrawSize() : dice.DrawHelperSize();
    const int parameters = dice.Between(1, std::clamp(size - 1, 1, 3));
    const bool fusable = dice.Allows(kFusion) && dice.Chance(60);
    const ComputationId id =
        AddComputation(draft, dice, size, parameters, fusable);
    draft.helpers.push_back({id, parameters, fusable});
  }
}

// Only an async operation could call them, so they stay uncalled.
void AddOtherThreads(ModuleDraft& draft, Dice& dice) {
  draft.helpers.clear();
  for (int count = dice.DrawCount(4); count > 0; --count) {
    const ComputationId id =
        AddComputation(draft, dice, dice.DrawHelperSize(), 1, /*fusable=*/true);
    draft.module.computations[id].thread = dice.Chance(30) ? "spare" : "side";
  }
}

void AddManyComputations(ModuleDraft& draft, Dice& dice) {
  draft.helpers.clear();
  const int total = dice.DrawCrowd();
  if (total == 0) return;
  dice.Note(kManyComputations);
  const bool own_threads = dice.Takes(kManyThreads);
  while (draft.module.computations.size() < total) {
    const ComputationId id =
        AddComputation(draft, dice, dice.Between(1, 3), 1, /*fusable=*/true);
    if (own_threads)
      draft.module.computations[id].thread = absl::StrCat("t", id);
  }
}

}  // namespace

Module GenerateModule(Dice& dice) {
  return GenerateModuleOfSize(dice, dice.DrawSize());
}

Module GenerateModuleOfSize(Dice& dice, int size) {
  ModuleDraft draft;
  draft.module.instructions.reserve(size + 16);
  draft.value_shape = dice.Takes(kArrays) ? "f32[1]" : kScalarShape;
  AddHelpers(draft, dice);
  const int most = std::clamp(size - 1, 1, 4);
  const int parameters = (dice.Draw(most + 1) + 1) % (most + 1);
  draft.module.entry =
      AddComputation(draft, dice, size, parameters, /*fusable=*/false);
  if (dice.Takes(kOtherThread)) AddOtherThreads(draft, dice);
  dice.SwitchOn("long lists");
  if (dice.Wants(kManyComputations)) AddManyComputations(draft, dice);
  if (draft.module.computations.size() > 1) Compact(draft.module);
  return std::move(draft.module);
}

}  // namespace hlofuzz
