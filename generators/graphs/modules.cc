#include "generators/graphs/modules.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "generators/graphs/operations.h"
#include "generators/graphs/topology.h"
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
ComputationId AddComputation(ModuleDraft& draft, Sampler& sampler, int size,
                             int parameters, bool fusable) {
  const ComputationId id = draft.AddComputation();
  Operations operations(draft, id, sampler);
  Topology topology(sampler);
  const bool dead_code = !fusable && sampler.Wants(kDeadCode);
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
    values.push_back(sampler.Takes(kLeaf)
                         ? operations.AddConstant()
                         : operations.AddAny(topology.NextOperands(values),
                                             room() - reserved, fusable));
  }
  if (room() > 0) {
    values.push_back(operations.AddPlain(UnusedInstructions(draft.module, id)));
  }
  const size_t back = dead_code ? sampler.Draw(values.size()) : 0;
  draft.module.computations[id].root = values.rbegin()[back];
  if (back > 0) sampler.Note(kDeadCode);
  return id;
}

void AddHelpers(ModuleDraft& draft, Sampler& sampler) {
  if (!std::ranges::any_of(std::array{kCall, kLoop, kConditional, kFusion},
                           [&](Feature f) { return sampler.Allows(f); })) {
    return;
  }
  for (int count = sampler.DrawCount(6) - 1; count > 0 && sampler.HasBudget();
       --count) {
    // A fault may hide in any computation, so a few helpers are large.
    const int size =
        sampler.Chance(4) ? sampler.DrawSize() : sampler.DrawHelperSize();
    const int parameters = sampler.Between(1, std::clamp(size - 1, 1, 3));
    const bool fusable = sampler.Allows(kFusion) && sampler.Chance(60);
    const ComputationId id =
        AddComputation(draft, sampler, size, parameters, fusable);
    draft.helpers.push_back({id, parameters, fusable});
  }
}

// Only an async operation could call them, so they stay uncalled.
void AddOtherThreads(ModuleDraft& draft, Sampler& sampler) {
  draft.helpers.clear();
  for (int count = sampler.DrawCount(4); count > 0; --count) {
    const ComputationId id = AddComputation(
        draft, sampler, sampler.DrawHelperSize(), 1, /*fusable=*/true);
    draft.module.computations[id].thread =
        sampler.Chance(30) ? "spare" : "side";
  }
}

void AddManyComputations(ModuleDraft& draft, Sampler& sampler) {
  draft.helpers.clear();
  const int total = sampler.DrawListLength();
  if (total == 0) return;
  sampler.Note(kManyComputations);
  const bool own_threads = sampler.Takes(kManyThreads);
  while (draft.module.computations.size() < total) {
    const ComputationId id = AddComputation(
        draft, sampler, sampler.Between(1, 3), 1, /*fusable=*/true);
    if (own_threads)
      draft.module.computations[id].thread = absl::StrCat("t", id);
  }
}

}  // namespace

Module GenerateModule(Sampler& sampler) {
  return GenerateModuleOfSize(sampler, sampler.DrawSize());
}

Module GenerateModuleOfSize(Sampler& sampler, int size) {
  ModuleDraft draft;
  draft.module.instructions.reserve(size + 16);
  draft.value_shape = sampler.Takes(kArrays) ? "f32[1]" : kScalarShape;
  AddHelpers(draft, sampler);
  const int most = std::clamp(size - 1, 1, 4);
  const int parameters = (sampler.Draw(most + 1) + 1) % (most + 1);
  draft.module.entry =
      AddComputation(draft, sampler, size, parameters, /*fusable=*/false);
  if (sampler.Takes(kOtherThread)) AddOtherThreads(draft, sampler);
  sampler.SwitchOn("long lists");
  if (sampler.Wants(kManyComputations)) AddManyComputations(draft, sampler);
  if (draft.module.computations.size() > 1) Compact(draft.module);
  return std::move(draft.module);
}

Module GenerateDecoratedModule(Sampler& sampler) {
  Module module = GenerateModule(sampler);
  Decorate(module, sampler, /*always_add_domains=*/false);
  return module;
}

}  // namespace hlofuzz
