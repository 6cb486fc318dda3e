// The properties test native on small modules. These tests are for what those
// cannot reach: large sizes, and promises beyond the contracts.

#include <random>
#include <set>

#include "hlo/editor.h"
#include "hlo/testing.h"
#include "native/domain_remover.h"
#include "native/reachability_map.h"
#include "native/reachability_search.h"
#include "native/schedule.h"
#include "native/shared_bit_rows.h"

namespace hlofuzz::native {
namespace {

// Each instruction has two operands among the `window` before it.
Module RandomGraph(int size, int window) {
  std::mt19937 random(size);
  Module module;
  module.entry = module.AddComputation("e");
  module.Add(0, {.opcode = "parameter", .literal = "0"});
  for (int id = 1; id < size; ++id) {
    const auto earlier = [&]() -> int {
      return id - 1 - random() % std::min(id, window);
    };
    module.computations[0].root =
        module.Add(0, {.operands = {earlier(), earlier()}});
  }
  return module;
}

Module UnconnectedGraph(int size) {
  Module module = RandomGraph(size, 1);
  for (Instruction& instruction : module.instructions)
    instruction.operands.clear();
  return module;
}

// The number of columns, and the width of the vectors.
class EveryHeight : public ::testing::TestWithParam<std::tuple<int, int>> {};
INSTANTIATE_TEST_SUITE_P(SharedBitRows, EveryHeight,
                         ::testing::Combine(::testing::Values(1, 512, 513, 8192,
                                                              8193, 131'073,
                                                              2'097'153),
                                            ::testing::Values(128, 256, 512)));

TEST_P(EveryHeight, AgreesWithSets) {
  const auto [size, vector_bits] = GetParam();
  std::mt19937 random(size);
  SharedBitRows rows(size, {.vector_bits = vector_bits});
  std::vector<int> columns = {0, size - 1};
  while (columns.size() < 60) columns.push_back(random() % size);
  std::vector<std::set<int>> model(std::min(size, 12));
  // Enough to fill the pools of the smaller sizes with garbage many times over.
  for (int step = 0; step < 40'000; ++step) {
    const int row = random() % model.size();
    const int column = columns[random() % columns.size()];
    std::vector<int> sources(random() % 10 < 4 ? 0 : random() % 4);
    std::set<int> expected = {column};
    for (int& source : sources) {
      source = random() % model.size();
      expected.insert(model[source].begin(), model[source].end());
    }
    ASSERT_EQ(rows.AssignAndCompare(row, sources, column),
              expected != model[row]);
    model[row] = expected;
    const int other = random() % model.size();
    for (int c : columns) {
      ASSERT_EQ(rows.Get(other, c), model[other].contains(c));
    }
  }
}

TEST(SharedBitRows, ReclaimsReplacedRows) {
  SharedBitRows rows(1000);
  for (int step = 0; step < 100'000; ++step) {
    rows.Assign(step % 7, {}, step % 1000);
  }
  EXPECT_LT(rows.MemoryBytes(), 1'000'000);
}

TEST(ReachabilityMap, AgreesWithSearchOnLargeGraphsAndAfterEdits) {
  for (int window : {4, 64, 20'000}) {
    Module module = RandomGraph(20'000, window);
    ReachabilityMap map = ReachabilityMap::Build(module, 0);
    std::mt19937 random(window);
    for (int round = 0; round < 4; ++round) {
      const ReachabilitySearch search(module, 0);
      for (int i = 0; i < 300; ++i) {
        const int from = random() % 20'000;
        const int to = random() % 20'000;
        ASSERT_EQ(map.IsReachable(from, to), search.IsReachable(from, to));
      }
      // The new operand may come later in the list.
      const int user = 1 + random() % 19'999;
      const int operand = random() % 20'000;
      module[user].operands = {search.IsReachable(user, operand) ? 0 : operand};
      map.UpdateReachabilityThroughInstruction(user);
    }
  }
}

// A ladder whose edges all run against the order of the rows, so that updates
// sort them again.
TEST(ReachabilityMap, UpdatesAfterEditsHaveReversedTheOrder) {
  constexpr int kSize = 200;
  Module module = UnconnectedGraph(kSize);
  ReachabilityMap map = ReachabilityMap::Build(module, 0);
  for (int id = 0; id + 2 < kSize; ++id) {
    module[id].operands = {id + 1, id + 2};
    map.UpdateReachabilityThroughInstruction(id);
  }
  for (int from = 0; from < kSize; ++from) {
    for (int to = 0; to + 2 < kSize; ++to)
      ASSERT_EQ(map.IsReachable(from, to), from >= to);
  }
}

// Passes mix the two. The contract covers only one or the other.
TEST(ReachabilityMap, UpdatesAlongAnEdgeThatOnlyAPrimitiveWasToldOf) {
  using Map = ReachabilityMap;
  constexpr InstructionId kSource = 0, kMiddle = 1, kUser = 2, kOther = 3;
  for (const auto tell :
       {+[](Map& map) { map.SetReachable(kMiddle, kUser); },
        +[](Map& map) { map.SetReachabilityToUnion({kMiddle}, kUser); },
        +[](Map& map) { map.FastSetReachabilityToUnion({kMiddle}, kUser); }}) {
    Module module = UnconnectedGraph(4);
    Map map = Map::Build(module, 0);
    module[kOther].operands = {kSource};
    map.UpdateReachabilityThroughInstruction(kOther);
    module[kUser].operands = {kMiddle};
    tell(map);
    module[kMiddle].operands = {kSource};
    map.UpdateReachabilityThroughInstruction(kMiddle);
    EXPECT_TRUE(map.IsReachable(kSource, kUser));
  }
}

TEST(ReachabilityMap, UpdatesAfterInstructionsWereAddedAndRemoved) {
  Editor editor(Parse(
      "e { b = f32[] constant(0) c = f32[] negate(b) gone = f32[] negate(b) "
      "a = f32[] constant(0) ROOT d = f32[] negate(c) }"));
  const Module& module = editor.module();
  ReachabilityMap map =
      ReachabilityMap::Build(module, 0, {.visits_before_reorder = 0});
  for (const char* step :
       {"remove gone", "add e: new = negate(a)", "add-control a -> b"})
    ASSERT_TRUE(editor.Apply(ReadStep(step).value()).ok()) << step;
  map.UpdateReachabilityThroughInstruction(Id(module, "b"));
  EXPECT_TRUE(map.IsReachable(Id(module, "a"), Id(module, "d")));
  EXPECT_FALSE(map.IsPresent(module, Id(module, "new")));
}

TEST(Native, HandlesADeepChainWithoutRecursion) {
  const Module module = RandomGraph(300'000, 1);
  EXPECT_TRUE(ReachabilityMap::Build(module, 0).IsReachable(0, 299'999));
  EXPECT_TRUE(ReachabilitySearch(module, 0).IsReachable(0, 299'999));
  Module reversed = module;
  std::ranges::reverse(reversed.computations[0].instructions);
  Schedule schedule(reversed);
  ASSERT_TRUE(schedule.Update().ok());
  EXPECT_EQ(schedule.sequences(), ListedSequences(module));
}

TEST(Schedule, AFailedUpdateChangesNothing) {
  Module module = Parse("e { a = f32[] constant(0) b = f32[] constant(0) }");
  Schedule schedule(module, ListedSequences(module));
  module[0].control_predecessors = {1};
  EXPECT_FALSE(schedule.Update().ok());
  EXPECT_EQ(schedule.sequences(), (Sequences{{0, {0, 1}}}));
}

TEST(Schedule, RefusesProtoIdsThatWouldWrapAround) {
  const Module module = Parse("e { a = f32[] constant(0) }");
  EXPECT_TRUE(
      Schedule::CreateFromProto(module, ScheduleProtoOf({{0, {0}}})).ok());
  // Computation 0 with the sequence {1 << 32}.
  const std::string proto(
      "\x0a\x0b\x08\x00\x12\x07\x0a\x05\x80\x80\x80\x80\x10", 13);
  EXPECT_EQ(ErrorOf(Schedule::CreateFromProto(module, proto)),
            "instruction -1 is not in e");
}

TEST(DomainRemover, MovesControlEdgesAndChangesNothingOnAnError) {
  Module module = Parse(
      "e { p = f32[] parameter(0) q = f32[] negate(p) d = f32[] domain(p)",
      kDomain01, ", control-predecessors={q} n = f32[] negate(d) }");
  const std::string before = WriteText(module);
  int calls = 0;
  const auto fail_second = [&](const Region&,
                               std::optional<absl::string_view>) {
    return ++calls == 2 ? absl::UnknownError("no") : absl::OkStatus();
  };
  EXPECT_EQ(ErrorOf(RemoveDomains(module, kShardingKind, fail_second)), "no");
  EXPECT_EQ(WriteText(module), before);
  EXPECT_TRUE(RemoveDomains(module, kShardingKind, fail_second).value());
  EXPECT_EQ(WriteInstruction(module, Id(module, "n")),
            "n = f32[] negate(p), control-predecessors={q}");
}

}  // namespace
}  // namespace hlofuzz::native
