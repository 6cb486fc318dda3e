// The interpreter on several devices.

#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "gmock/gmock.h"
#include "hlo/testing.h"
#include "reference/values/interpreter.h"
#include "reference/values/literal.h"

namespace hlofuzz::values {

namespace {

// On device d, x is {10 d + 1, 10 d + 2}.
constexpr char kOnFourDevices[] = R"(HloModule m, $0
sum { a = u32[] parameter(0) b = u32[] parameter(1) ROOT c = u32[] add(a, b) }
$1
ENTRY e {
  pid = u32[] partition-id()
  rid = u32[] replica-id()
  partitions = u32[] constant($2)
  before = u32[] multiply(rid, partitions)
  d = u32[] add(before, pid)
  ten = u32[] constant(10)
  tens = u32[] multiply(d, ten)
  both = u32[2] broadcast(tens), dimensions={}
  ones = u32[2] constant({1, 2})
  x = u32[2] add(both, ones)
  $3
})";

std::string Listed(const absl::StatusOr<Interpretation>& run) {
  if (!run.ok()) return std::string(run.status().message());
  std::vector<std::string> arrays;
  for (const Tensor& array : run->results)
    arrays.push_back(absl::StrJoin(WriteElements(array), ","));
  return absl::StrJoin(arrays, " ");
}

std::string OnDevices(const std::string& root, int partitions = 4,
                      const char* callees = "") {
  return Listed(Interpret(
      Parse(absl::Substitute(kOnFourDevices,
                             absl::StrCat("replica_count=", 4 / partitions,
                                          ", num_partitions=", partitions),
                             callees, partitions, root)),
      {}));
}

TEST(Collectives, OfOneDeviceMayMultiplyByTheIdentity) {
  EXPECT_THAT(
      OnDevices("c = c64[2] constant({(0, nan), (2, 3)}) "
                "r = c64[2] all-reduce(c), to_apply=product",
                4,
                "product { a = c64[] parameter(0) b = c64[] parameter(1) "
                "ROOT c = c64[] multiply(a, b) }"),
      ::testing::StartsWith("?,(2, 3) "));
}

TEST(Collectives, GiveEachDeviceWhatItsGroupHas) {
  const std::string global = ", channel_id=1, use_global_device_ids=true";
  EXPECT_EQ(OnDevices("r = u32[2] all-reduce(x), to_apply=sum, "
                      "replica_groups=mesh['a'=2,'b'=2] {'a'}" +
                      global),
            "22,24 42,44 22,24 42,44");
  EXPECT_EQ(OnDevices("r = u32[4] all-gather(x), dimensions={0}, "
                      "replica_groups={{3,0},{1,2}}" +
                      global),
            "31,32,1,2 11,12,21,22 11,12,21,22 31,32,1,2");
  EXPECT_EQ(
      OnDevices("r = u32[1] reduce-scatter(x), dimensions={0}, to_apply=sum, "
                "replica_groups={{1,0},{2,3}}" +
                global),
      "14 12 52 54");
  EXPECT_EQ(OnDevices("r = u32[2] all-to-all(x), dimensions={0}, channel_id=1, "
                      "replica_groups=[2,2]<=[2,2]T(1,0)"),
            "1,21 11,31 2,22 12,32");
  EXPECT_EQ(OnDevices("r = (u32[], u32[]) all-to-all(d, tens), channel_id=1, "
                      "replica_groups={{0,1},{3,2}}"),
            "0 1 0 10 30 20 3 2");
  EXPECT_EQ(OnDevices("r = u32[2] collective-permute(x), channel_id=1, "
                      "source_target_pairs={{0,1},{1,3}}"),
            "0,0 1,2 0,0 11,12");
  EXPECT_EQ(OnDevices("r = u32[2] collective-broadcast(x), channel_id=1, "
                      "replica_groups={{2,0,1}}"),
            "21,22 21,22 21,22 0,0");
  EXPECT_EQ(
      OnDevices("s = (u32[], u32[], u32[], u32[]) collective-permute-start(d), "
                "channel_id=1, source_target_pairs={{3,0}} "
                "r = u32[] collective-permute-done(s)"),
      "3 0 0 0");
}

TEST(Collectives, AChannelSaysWhatTheIdsAre) {
  const std::string sum = "r = u32[] all-reduce(d), to_apply=sum";
  EXPECT_EQ(OnDevices(sum, 2), "2 4 2 4");
  EXPECT_EQ(OnDevices(sum + ", channel_id=1, replica_groups={{0},{1}}", 2),
            "1 1 5 5");
  EXPECT_EQ(OnDevices(sum + ", channel_id=1", 2), "6 6 6 6");
  const std::string swap =
      "r = u32[] collective-permute(d), source_target_pairs={{0,1},{1,0}}";
  EXPECT_EQ(OnDevices(swap, 2), "2 3 0 1");
  EXPECT_EQ(OnDevices(swap + ", channel_id=1", 2), "1 0 3 2");
  EXPECT_EQ(OnDevices(sum + ", replica_groups={{0,7}}", 2), "? ? ? ?");
}

TEST(Collectives, DevicesMayLoopApartButMustMeetTogether) {
  constexpr char kLoop[] = R"(
    below { p = u32[] parameter(0) k = u32[] constant(3)
            ROOT t = pred[] compare(p, k), direction=LT }
    by_id { q = u32[] parameter(0) i = u32[] partition-id() one = u32[] constant(1)
            n = u32[] add(i, one) ROOT m = u32[] add(q, n) }
    by_all { s = u32[] parameter(0)
             ROOT u = u32[] all-reduce(s), to_apply=sum, channel_id=1 })";
  const std::string loop = "r = u32[] while(d), condition=below, body=";
  EXPECT_EQ(OnDevices(loop + "by_id", 4, kLoop), "3 3 5 3");
  EXPECT_EQ(OnDevices(loop + "by_all", 4, kLoop),
            "only some of its devices come to a collective");
  EXPECT_EQ(OnDevices("k1 = u32[] constant(1) r = u32[] while(k1), "
                      "condition=below, body=by_all",
                      4, kLoop),
            "4 4 4 4");
}

TEST(Collectives, AManualRegionGivesOneWholeResult) {
  const auto run = [](const char* leaving) {
    return Listed(
        Interpret(Parse(absl::Substitute(R"(HloModule m, num_partitions=2
      body { p = s32[2] parameter(0) ROOT r = s32[2] reverse(p), dimensions={0} }
      ENTRY e {
        x = s32[4] constant({1, 2, 1, 4})
        a = s32[4] custom-call(x), custom_call_target="Sharding", sharding={devices=[2]1,0}
        b = s32[2] custom-call(a), custom_call_target="SPMDFullToShardShape", sharding={manual}
        c = s32[2] call(b), to_apply=body
        d = s32[2] custom-call(c), custom_call_target="Sharding", sharding={manual}
        ROOT f = $0, custom_call_target="SPMDShardToFullShape"
      })",
                                         leaving)),
                  {}));
  };
  EXPECT_EQ(run("s32[4] custom-call(d), sharding={devices=[2]0,1}"), "4,1,2,1");
  EXPECT_EQ(run("s32[2] custom-call(d), sharding={replicated}"), "?,1");
}

TEST(Collectives, TooManyDevicesAreASkip) {
  EXPECT_EQ(Listed(Interpret(Parse("HloModule m, num_partitions=65 "
                                   "e { i = u32[] partition-id() }"),
                             {})),
            "the program needs more than 64 devices");
}

}  // namespace

}  // namespace hlofuzz::values
