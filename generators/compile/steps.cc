#include "generators/compile/steps.h"

#include <set>

#include "absl/strings/str_join.h"
#include "generators/compile/features.h"
#include "generators/programs/scope.h"
#include "hlo/graph.h"
#include "hlo/shape.h"

namespace hlofuzz {

namespace {

constexpr std::pair<const char*, const char*> kFlags[] = {
    {"xla_backend_optimization_level", "0"},
    {"xla_backend_optimization_level", "1"},
    {"xla_cpu_max_isa", "SSE4_2"},
    {"xla_cpu_max_isa", "AVX"},
    {"xla_cpu_max_isa", "AVX2"},
    {"xla_cpu_prefer_vector_width", "128"},
    {"xla_cpu_prefer_vector_width", "512"},
    {"xla_cpu_multi_thread_eigen", "false"},
    {"xla_cpu_parallel_codegen_split_count", "1"},
    {"xla_cpu_copy_insertion_use_region_analysis", "true"},
    {"xla_cpu_scheduler_type", "CPU_SCHEDULER_TYPE_MEMORY_OPTIMIZED"},
    {"xla_cpu_scheduler_type", "CPU_SCHEDULER_TYPE_CONCURRENCY_OPTIMIZED"},
    {"xla_cpu_opt_preset", "CPU_OPT_PRESET_FAST_COMPILE"},
    {"xla_cpu_experimental_ynn_fusion_type", kEmptyFlag},
    {"xla_allow_excess_precision", "false"},
    {"xla_llvm_disable_expensive_passes", "true"}};

std::string DrawLayout(Sampler& sampler, int rank) {
  sampler.Note(feature::kOtherLayouts);
  return absl::StrJoin(DrawPermutation(sampler, rank), ".");
}

std::vector<ArrayShape> ArraysOrNone(const Instruction& instruction) {
  return ArraysOf(instruction.shape).value_or(std::vector<ArrayShape>());
}

}  // namespace

bool IsVariedFlag(absl::string_view name) {
  return std::ranges::any_of(
      kFlags, [&](const auto& flag) { return name == flag.first; });
}

void AddCompileSteps(Case& test_case, Sampler& sampler) {
  const Module& module = test_case.module;
  std::vector<Step>& steps = test_case.steps;
  const bool donates = sampler.Chance(30), lays_out = sampler.Chance(20);
  // Each layout of an argument costs a compilation of its own.
  int layouts_left = 2;
  for (InstructionId id : ParametersOf(module, module.entry)) {
    const auto arrays = ArraysOrNone(module[id]);
    if (arrays.empty() || IsTupleShape(module[id].shape)) continue;
    if (donates && sampler.Chance(70) && sampler.Note(feature::kDonation))
      steps.push_back({verb::kDonate, {module[id].name}});
    if (lays_out && arrays[0].rank() > 1 && sampler.Chance(50) &&
        layouts_left-- > 0)
      steps.push_back(
          {verb::kLayout,
           {module[id].name, DrawLayout(sampler, arrays[0].rank())}});
  }
  std::set<int> ranks;
  for (const ArrayShape& result :
       ArraysOrNone(module[module.computations[module.entry].root])) {
    if (lays_out && result.rank() > 1 && ranks.insert(result.rank()).second &&
        sampler.Chance(70))
      steps.push_back(
          {verb::kResultLayout, {DrawLayout(sampler, result.rank())}});
  }
  for (int percent = 35; sampler.Chance(percent); percent /= 2) {
    const auto [name, value] = sampler.Pick(kFlags);
    sampler.Note(feature::kCompilerFlags);
    steps.push_back({verb::kFlag, {name, value}});
  }
}

}  // namespace hlofuzz
