// Examples worked out from the contracts, with no subject involved.

#include "hlo/testing.h"
#include "hlo/wire/wire.pb.h"
#include "reference/domains.h"
#include "reference/loading.h"
#include "reference/reachability.h"
#include "reference/schedule.h"

namespace hlofuzz::reference {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAreArray;

Module Diamond() {
  return Parse(R"(e { p = f32[] parameter(0)
    a = f32[] negate(p)
    b = f32[] negate(p)
    c = f32[] constant(0), control-predecessors={a}
    r = f32[] add(b, c) })");
}

TEST(Graph, FollowsTheChosenEdges) {
  const Module m = Diamond();
  EXPECT_THAT(Graph(m, 0).Ancestors(Id(m, "c")),
              UnorderedElementsAreArray(Ids(m, "p a c")));
  EXPECT_THAT(Graph(m, 0, Follow::kOperands).Ancestors(Id(m, "r")),
              UnorderedElementsAreArray(Ids(m, "p b c r")));
  Graph graph(m, 0);
  EXPECT_FALSE(graph.HasCycle());
  graph.AddEdge(Id(m, "r"), Id(m, "a"));
  EXPECT_TRUE(graph.HasCycle());
}

TEST(Rows, ComputeNoClosure) {
  Rows rows = {{{0, {0}}, {1, {1}}, {2, {2}}}};
  EXPECT_TRUE(rows.SetToUnion({1}, 2));
  rows.SetReachable(0, 1);
  EXPECT_THAT(rows.of[2], ElementsAre(1, 2));
  EXPECT_FALSE(rows.SetToUnion({2}, 2));
  rows.Replace(1, 7);
  EXPECT_THAT(rows.of[7], ElementsAre(0, 7));
  EXPECT_THAT(rows.of[2], ElementsAre(2, 7));
}

TEST(Schedule, NamesEachKindOfFault) {
  const Module m = Diamond();
  const auto fault = [&](const char* order) {
    return FindScheduleFault(m, {{0, Ids(m, order)}});
  };
  EXPECT_EQ(fault("p b a c r"), std::nullopt);
  EXPECT_EQ(fault("p b c a r"), "c comes before a");
  EXPECT_EQ(fault("p a c r"), "b is missing");
  EXPECT_EQ(fault("p a b c r r"), "r comes twice");
  EXPECT_EQ(FindScheduleFault(m, {}), "e has no sequence");
}

TEST(Schedule, JudgesAnUpdate) {
  const Module m = Diamond();
  const auto order = [&](const char* names) {
    return Sequences{{0, Ids(m, names)}};
  };
  EXPECT_TRUE(CanKeepSurvivors(m, order("p b c r")));
  EXPECT_FALSE(CanKeepSurvivors(m, order("c p")));
  EXPECT_EQ(FindLateInstruction(m, order("p b r"), order("p a c b r")),
            std::nullopt);
  EXPECT_EQ(FindLateInstruction(m, order("p b r"), order("p a b c r")),
            "c comes before b");
  EXPECT_EQ(FindReorderedSurvivor(m, order("p b a"), order("p a b c r")),
            "b stays before a");
}

TEST(GraphOfProto, SetsApartOnlyWhatAnAsyncStartWouldMove) {
  // Computation 0 starts 1, which calls 2. Nothing calls 3.
  const auto threads = [](const char* of_start,
                          const std::vector<std::string>& written) {
    wire::Module proto;
    for (int id = 0; id < written.size(); ++id) {
      wire::Computation& computation = *proto.add_computations();
      computation.set_id(id);
      computation.set_execution_thread(written[id]);
      if (id > 1) continue;
      wire::Instruction& caller = *computation.add_instructions();
      caller.set_opcode(id == 0 ? "async-start" : "call");
      caller.set_async_execution_thread(of_start);
      caller.add_called_computation_ids(id + 1);
    }
    const ProtoGraph graph = GraphOfProto(proto.SerializeAsString()).value();
    std::vector<std::string> read;
    read.reserve(written.size());
    for (const Computation& computation : graph.module.computations)
      read.push_back(computation.thread);
    return read;
  };
  EXPECT_THAT(threads("t", {"", "t", "t", ""}), ElementsAre("", "t", "t", ""));
  EXPECT_THAT(threads("main", {"", "", "main", ""}),
              ElementsAre("", "", "", ""));
  EXPECT_THAT(threads("t", {"", "t", "", ""}),
              ElementsAre("", "t", "disputed 2", ""));
  EXPECT_THAT(threads("", {"", "t", "t", "t"}),
              ElementsAre("", "disputed 1", "disputed 2", "t"));
}

TEST(Domains, AChainAndARootBoundEmptyRegions) {
  const Module m =
      Parse("e { p = f32[] parameter(0) d = f32[] domain(p)", kDomain01,
            " ROOT r = f32[] domain(d)", kDomain01, " }");
  const std::vector<Region> regions =
      Regions(m, 0, DomainsOfKind(m, kShardingKind));
  ASSERT_EQ(regions.size(), 3);
  EXPECT_EQ(regions[0].members, Ids(m, "p"));
  EXPECT_THAT(MetadataShown(m, regions[0]),
              ElementsAre("sharding {maximal device=0}"));
  EXPECT_EQ(MetadataShown(m, regions[1]).size(), 2);
  EXPECT_EQ(regions[2].entering, Ids(m, "r"));
}

TEST(Domains, RemovalKeepsOrderThroughControlEdges) {
  const Module m = Parse(
      "e { p = f32[] parameter(0) q = f32[] constant(0) d = f32[] domain(p)",
      kDomain10,
      ", control-predecessors={q} n = f32[] constant(0), "
      "control-predecessors={d} }");
  EXPECT_EQ(
      WriteInstruction(WithoutDomains(m, DomainsOfKind(m, "")), Id(m, "n")),
      "n = f32[] constant(0), control-predecessors={p, q}");
}

}  // namespace
}  // namespace hlofuzz::reference
