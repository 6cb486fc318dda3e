// The properties of sharded programs.

#include "properties/component.h"

#include "generators/compile/steps.h"
#include "generators/partition/programs.h"
#include "generators/programs/steps.h"
#include "hlo/mesh/collectives.h"
#include "properties/compile/check.h"
#include "properties/partition/check.h"
#include "properties/partition/script.h"
#include "properties/partition/shrinks.h"
#include "properties/partition/triggers.h"
#include "properties/programs/arguments.h"
#include "properties/programs/precompute.h"
#include "properties/programs/resize.h"
#include "properties/programs/shrinks.h"
#include "subject/partitioner.h"

namespace hlofuzz {

namespace {

constexpr char kPartitionValues[] = "partition-values";
constexpr char kPartitionCollectives[] = "partition-collectives";

bool HasCollective(const Module& module) {
  return std::ranges::any_of(module.instructions, IsCollective);
}

template <bool kWithCollectives>
bool IsShardedProgram(const Module& module) {
  return DevicesOf(module).partitions > 1 &&
         HasCollective(module) == kWithCollectives;
}

template <bool kIsManual>
Case DrawShardedCase(const Property&, const Module* given, bool is_first,
                     Sampler& sampler) {
  Case test_case =
      given ? Case{*given} : GenerateShardedProgram(kIsManual, sampler);
  // Most of the time would go to optimizing machine code.
  if (given == nullptr && sampler.Chance(50))
    test_case.steps.push_back(
        {verb::kFlag, {"xla_backend_optimization_level", "0"}});
  AddArgumentSteps(test_case, given != nullptr, given != nullptr && is_first,
                   sampler);
  return test_case;
}

bool PartitionsAndCompiles(const Subject& subject) {
  return Offers<Partitioner>(subject) && Offers<Compiler>(subject);
}

}  // namespace

namespace components {

Component partition() {
  const Property values = {
      .name = kPartitionValues,
      .summary = "sharded programs give the unsharded values, on any mesh",
      .check = CheckShardedValues,
      .applies_to = Offers<Partitioner>,
      .draw = DrawShardedCase<false>,
      .weight = 3,
      .write_script = WritePartitionScript,
      .suits = IsShardedProgram<false>};
  Property collectives = values;
  collectives.name = kPartitionCollectives;
  collectives.summary = "collectives give each device what its group has";
  collectives.draw = DrawShardedCase<true>;
  collectives.weight = 1;
  collectives.suits = IsShardedProgram<true>;
  Property passes = values;
  passes.name = "partition-passes";
  passes.summary = "both hold before code generation, which is quicker to see";
  passes.check = CheckPartitionedValues;
  passes.applies_to = PartitionsAndCompiles;

  std::vector<Shrink> shrinks = ProgramShrinks();
  // The last goes through the arguments' elements, so those had better be few.
  for (const std::vector<Shrink>& more :
       {MeshShrinks(), ResizingShrinks(), {PrecomputingShrink()}})
    shrinks.insert(shrinks.end() - 1, more.begin(), more.end());
  return {
      .name = "partition",
      .properties = {values, collectives, passes},
      .triggers = {{.name = "sharding",
                    .remove_named = WithoutShardings,
                    .check_names = CheckKindsOfSharding}},
      .shrinks = std::move(shrinks),
      .xla_files = {"xla/service/spmd/*", "xla/service/sharding_propagation.cc",
                    "xla/hlo/utils/hlo_sharding_util.cc"},
      .cost = 16,
      .fuzzers_program = "partition_fuzzers_program",
      .runs_programs = true,
      .tables = {{kPartitionTable, {kProgramsColumn}}},
      .simplest_property =
          [](const Case& test_case) {
            return FindProperty(HasCollective(test_case.module)
                                    ? kPartitionCollectives
                                    : kPartitionValues);
          },
      .is_always_checked = true};
}

}  // namespace components

}  // namespace hlofuzz
