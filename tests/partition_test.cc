// The properties of sharded programs, on a partitioner with planted faults.

#include "absl/strings/str_replace.h"
#include "base/text.h"
#include "generators/partition/features.h"
#include "gmock/gmock.h"
#include "hlo/testing.h"
#include "properties/component.h"
#include "properties/partition/program.h"
#include "properties/partition/replicas.h"
#include "properties/partition/triggers.h"
#include "properties/programs/arguments.h"
#include "properties/programs/comparison.h"
#include "reduce/reducer.h"
#include "runner/campaign/tapes.h"
#include "subject/builtin.h"
#include "subject/driver.h"

namespace hlofuzz {

namespace {

constexpr char kUnevenSine[] = R"(HloModule m, num_partitions=4
ENTRY e {
  p = f32[3] parameter(0), sharding={devices=[2,2]<=[4] last_tile_dim_replicate}
  ROOT s = f32[3] sine(p), sharding={devices=[2,2]<=[4] last_tile_dim_replicate}
})";

// It takes kUnevenSine. Each stage leaves the text that it is told to.
class PlantedPartitioner : public Partitioner {
 public:
  std::string propagated = kUnevenSine;
  std::string partitioned = R"(HloModule m, num_partitions=4
    ENTRY e { p = f32[2] parameter(0) ROOT s = f32[2] sine(p) })";
  std::string optimized = partitioned;
  bool hangs = false;

  Outcome Check() const {
    Subject subject({"planted"});
    subject.Offer<Partitioner>(*this);
    return FindProperty("partition-values")
        ->check(subject, {Parse(kUnevenSine)});
  }

  absl::StatusOr<std::unique_ptr<Partitioning>> Take(
      const Module& module, const PartitionOptions&) const override {
    return std::make_unique<Stages>(*this, *ShardingOf(module[0]));
  }

 private:
  struct Stages : Partitioning {
    Stages(const PlantedPartitioner& planted, Sharding given)
        : owner(planted), sharding(std::move(given)) {}

    absl::StatusOr<Partitioned> Partition() const override {
      if (owner.hangs) throw DriverDeath{DriverDeath::Cause::kHang};
      return Partitioned{{{sharding}, {sharding}}, owner.optimized};
    }
    absl::StatusOr<std::vector<Snapshot>> Trace(bool) const override {
      return std::vector<Snapshot>{
          {kImportStage, "propagation", kUnevenSine},
          {"propagation", kPartitioningStage, owner.propagated},
          {kPartitioningStage, "later", owner.partitioned},
          {"later", kCodegenStage, owner.optimized}};
    }

    const PlantedPartitioner& owner;
    Sharding sharding;
  };
};

std::string RuleAndStage(const Outcome& outcome) {
  const Failure* failure = outcome.failure();
  return failure == nullptr ? outcome.SkipReason()
                            : failure->rule + " " + failure->stage;
}

Case ShardedProgramOf(const char* property, int round, FeatureSet& used) {
  Sampler sampler(RandomTape(1, property, round));
  Case generated = GenerateCase(*FindProperty(property), sampler);
  used |= sampler.used();
  return generated;
}

TEST(Partition, RightShardsPassAndPaddingIsNotJudged) {
  const Outcome outcome = PlantedPartitioner().Check();
  EXPECT_EQ(outcome.kind(), Outcome::Kind::kPassed);
  EXPECT_EQ(ElementCounts(outcome.counters).all, 24 * 3);
}

TEST(Partition, TheFirstWrongStageIsToBlame) {
  PlantedPartitioner planted;
  for (const auto& [text, stage] : {std::pair{&planted.optimized, "later"},
                                    {&planted.partitioned, kPartitioningStage},
                                    {&planted.propagated, "propagation"}}) {
    absl::StrReplaceAll({{"sine", "tan"}}, text);
    EXPECT_EQ(RuleAndStage(planted.Check()),
              absl::StrCat("wrong-value ", stage));
  }
}

TEST(Partition, OneWrongReplicaIsEnough) {
  PlantedPartitioner planted;
  planted.optimized = R"(HloModule m, num_partitions=4
    ENTRY e {
      p = f32[2] parameter(0)
      s = f32[2] sine(p)
      i = u32[] partition-id()
      last = u32[] constant(3)
      is_last = pred[] compare(i, last), direction=EQ
      both = pred[2] broadcast(is_last), dimensions={}
      ROOT r = f32[2] select(both, p, s)
    })";
  const Outcome outcome = planted.Check();
  ASSERT_EQ(RuleAndStage(outcome), "wrong-value later");
  EXPECT_THAT(outcome.failure()->actual, ::testing::HasSubstr("in replica 1"));
}

TEST(Partition, ReplicasMustAgreeEvenWithinTheBounds) {
  const auto run = [](const char* number) {
    return values::Interpret(
               Parse(absl::StrCat("e { x = f32[] constant(", number, ") }")),
               {})
        .value();
  };
  const auto expected =
      values::Interpret(Parse("e { x = f32[] constant(1) s = f32[] sine(x) }"),
                        {})
          .value();
  values::Interpretation devices = run("0.84147096");
  devices.results.push_back(run("0.841471").results[0]);
  size_t failing = 0;
  EXPECT_EQ(RuleAndStage(Replicas::Of(devices, {Sharding()}, expected, 2)
                             ->Compare(expected, failing)),
            "replicas-differ ");
}

TEST(Partition, AShardOfAnotherShapeAndADeadlockAreFindings) {
  PlantedPartitioner planted;
  planted.optimized = R"(HloModule m, num_partitions=4
    ENTRY e { p = f32[2] parameter(0) ROOT s = f32[1] slice(p), slice={[0:1]} })";
  EXPECT_EQ(RuleAndStage(planted.Check()), "wrong-shard spmd-partitioning");
  planted.hangs = true;
  EXPECT_EQ(RuleAndStage(planted.Check()), "hang codegen");
}

TEST(Partition, ANegativeZeroMayLoseItsSign) {
  const auto zero = [](const char* text) {
    return values::Interpret(Parse(text), {}).value().results[0].at(0);
  };
  const values::Element positive = zero("e { x = f32[] constant(0) }");
  EXPECT_FALSE(Overlap(zero("e { x = f32[] constant(-0.0) }"), positive));
  EXPECT_TRUE(Overlap(zero("HloModule m, num_partitions=2 e { x = f32[] "
                           "constant(-0.0), sharding={replicated} }"),
                      positive));
}

TEST(Partition, WhatNoFrontEndSendsIsSkipped) {
  for (const auto& [from, to, reason] :
       std::initializer_list<std::array<const char*, 3>>{
           {"num_partitions=4", "num_partitions=8", "doesn't fit"},
           {"num_partitions=4", "num_partitions=128", "more than 64 devices"},
           {"num_partitions=4", "num_partitions=1", "for one device"},
           {"f32[3]", "f32[3,1]", "doesn't fit"},
           {"sine(p), sharding={devices=[2,2]<=[4] last_tile_dim_replicate}",
            "sine(p), sharding={manual}", "manual region"}}) {
    const auto input = ShardedInput::Of(
        {Parse(absl::StrReplaceAll(kUnevenSine, {{from, to}}))});
    EXPECT_TRUE(IsSkip(input.status())) << to;
    EXPECT_THAT(ErrorOf(input), ::testing::HasSubstr(reason));
  }
}

TEST(Partition, GeneratedProgramsAreValidAndVaried) {
  FeatureSet used;
  std::set<int64_t> counts;
  const Subject* xla = FindSubject(BuiltinSubjects(), "xla");
  for (int round = 0; round < 2000; ++round) {
    const Case program = ShardedProgramOf(
        round % 3 == 0 ? "partition-collectives" : "partition-values", round,
        used);
    const Module& module = program.module;
    ASSERT_EQ(ErrorOf(ShardedInput::Of(program)), "no error")
        << WriteText(module);
    counts.insert(DevicesOf(module).partitions);
    const auto run = values::Interpret(
        module, ArgumentSets::Of(program).value()[0], kBudgetOfRun);
    ASSERT_FALSE(absl::IsInvalidArgument(run.status()))
        << run.status() << WriteText(module);
    if (xla == nullptr) continue;
    ASSERT_EQ(xla->Need<Verifier>().Validate(module), absl::OkStatus())
        << WriteText(module);
  }
  EXPECT_THAT(counts, ::testing::ElementsAre(2, 3, 4, 5, 6, 7, 8));
  for (Feature each : AllFeatures()) {
    if (!IsOneOf(InfoOf(each).group,
                 {feature::kSharding, feature::kCollectives}))
      continue;
    EXPECT_TRUE(used[static_cast<int>(each)]) << InfoOf(each).name;
  }
}

TEST(Partition, ReductionShrinksTheMeshAndDropsShardings) {
  Case test_case = {Parse(R"(HloModule m, num_partitions=8
    ENTRY e {
      p = f32[4,4] parameter(0), sharding={devices=[2,4]<=[8]}
      ROOT s = f32[4,4] sine(p), sharding={devices=[4,2]7,6,5,4,0,1,2,3}
    })")};
  const auto cuts_a_sine = [](const Case& c) {
    const Instruction& root =
        c.module[c.module.computations[c.module.entry].root];
    return ShardedInput::Of(c).ok() && root.opcode == "sine" &&
           ElementCount(ShardingOf(root).value_or(Sharding()).tiles) > 1;
  };
  test_case =
      Reduce(test_case, FindProperty("partition-values")->owner().shrinks,
             cuts_a_sine, [] { return false; });
  const std::string text = WriteText(test_case.module);
  EXPECT_THAT(text, ::testing::HasSubstr("num_partitions=2"));
  EXPECT_THAT(text, ::testing::HasSubstr("parameter(0)\n"));
  EXPECT_THAT(text, ::testing::HasSubstr("<=[2]}"));
}

TEST(Partition, ATriggerTakesOutOnlyItsKindOfSharding) {
  const Case sine = {Parse(kUnevenSine)};
  EXPECT_EQ(WithoutShardings(sine, {"uneven", "single"}), std::nullopt);
  EXPECT_EQ(
      ShardingOf(WithoutShardings(sine, {"uneven", "partial"})->module[0]),
      Sharding());
  EXPECT_FALSE(CheckKindsOfSharding({"odd"}).ok());
}

}  // namespace

}  // namespace hlofuzz
