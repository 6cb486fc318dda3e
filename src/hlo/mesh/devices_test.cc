#include "hlo/mesh/devices.h"

#include "gmock/gmock.h"
#include "hlo/mesh/collectives.h"
#include "hlo/testing.h"
#include "hlo/wire/text.h"

namespace hlofuzz {

namespace {

TEST(Devices, EverySpellingOfGroupsIsRead) {
  for (const auto& [text, groups] :
       std::initializer_list<std::array<const char*, 2>>{
           {"{}", "{}"},
           {"{{0, 3}, {2,1}}", "{{0,3},{2,1}}"},
           {"[2,3]<=[6]", "{{0,1,2},{3,4,5}}"},
           {"[3,2]<=[2,3]T(1,0)", "{{0,3},{1,4},{2,5}}"},
           {"mesh['a'=2,'b'=2] {'a'}", "{{0,2},{1,3}}"},
           {"mesh['a'=2,'b'=2] {'b','a'}", "{{0,2,1,3}}"},
           {"mesh['a b'=2,'c'=2] {'1'}", "{{0,1},{2,3}}"},
           {"mesh['a'=8] {'a':(2)2}", "{{0,2},{1,3},{4,6},{5,7}}"},
           {"mesh['a'=2,'b'=2], device_ids=(3,1,2,0) {'b'}", "{{3,1},{2,0}}"},
           {"mesh['a'=2,'b'=3], device_ids=([3,2]T(1,0)) {'b'}",
            "{{0,2,4},{1,3,5}}"},
           {"maximal_mesh[device_id=1] {}", "{{1}}"}}) {
    const Module module = Parse(
        absl::StrCat("e { p = f32[] parameter(0) ROOT a = f32[] all-gather(p), "
                     "replica_groups=",
                     text, ", channel_id=1 }"));
    const auto read = ReadDeviceGroups(module[1].attributes[0].value);
    ASSERT_TRUE(read) << text;
    EXPECT_EQ(WriteDeviceGroups(*read), groups) << text;
  }
}

TEST(Devices, BrokenGroupsAreRefused) {
  for (const char* text :
       {"{{0,1}", "[2,2]<=[6]", "[2,2]<=[2,2]T(0,0)", "[0,4]<=[4]",
        "[1,99999999999]<=[99999999999]", "mesh['a'=2] {'b'}",
        "mesh['a'=4] {'a','a':(1)2}", "mesh['a'=4] {'a':(3)2}", "mesh['a=4]",
        "mesh['a'=2], device_ids=(0) {'a'}", "mesh['a'=0] {'a'}"})
    EXPECT_EQ(ReadDeviceGroups(text), std::nullopt) << text;
}

TEST(Devices, NewerProtosKeepTheirGroups) {
  wire::Instruction proto;
  auto& iota = *proto.mutable_iota_collective_device_list();
  iota.set_num_replica_groups(2);
  iota.set_num_devices_per_group(2);
  iota.add_iota_reshape_dims(4);
  EXPECT_EQ(wire::PrintReplicaGroups(proto), "[2,2]<=[4]");
  auto& groups = *proto.mutable_mesh_axes_replica_group_list();
  auto& axis = *groups.mutable_mesh()->add_axes();
  axis.set_name("x");
  axis.set_size(4);
  auto& part = *groups.add_axes()->mutable_sub_axis_info();
  part.set_pre_size(2);
  part.set_size(2);
  EXPECT_EQ(wire::PrintReplicaGroups(proto), "mesh['x'=4] {'x':(2)2}");
}

TEST(Devices, AShardingIsWrittenInItsPlainestForm) {
  for (const auto& [text, plain] :
       std::initializer_list<std::array<const char*, 2>>{
           {"{replicated}", "{replicated}"},
           {"{maximal device=2}", "{maximal device=2}"},
           {"{devices=[2,2]0,1,2,3}", "{devices=[2,2]<=[4]}"},
           {"{devices=[3,2]0,3,1,4,2,5}", "{devices=[3,2]<=[2,3]T(1,0)}"},
           {"{devices=[4]1,0,2,3}", "{devices=[4]1,0,2,3}"},
           {"{devices=[2,2]<=[4] last_tile_dims={replicated}}",
            "{devices=[2,2]<=[4] last_tile_dim_replicate}"},
           {"{mesh['a'=2,'b'=2], [{}, {'b'}], replicated={'a'}}",
            "{devices=[1,2,2]<=[2,2]T(1,0) last_tile_dim_replicate}"},
           {"{{mesh[], replicated}, {manual}}", "{{replicated}, {manual}}"}}) {
    const auto read = ReadShardings(text);
    ASSERT_TRUE(read) << text;
    EXPECT_EQ(WriteShardings(*read, read->size() > 1), plain);
  }
  for (const char* text :
       {"{unknown}", "{devices=[2,2]<=[4] last_tile_dims={manual}}",
        "{devices=[3]0,1}", "{mesh['a'=2], [{'a'}, {'a'}]}", "{devices=[0]}"})
    EXPECT_EQ(ReadShardings(text), std::nullopt) << text;
}

TEST(Devices, AShardThatRunsPastTheEndIsPadded) {
  const Sharding sharding =
      ReadShardings("{devices=[1,2,2]3,1,2,0 last_tile_dim_replicate}")->at(0);
  EXPECT_EQ(sharding.PositionsOn(1, {2, 3}), Dimensions({0, 1, 3, 4}));
  EXPECT_EQ(sharding.PositionsOn(0, {2, 3}), Dimensions({2, -1, 5, -1}));
  EXPECT_EQ(sharding.Replicas(4), DeviceGroups({{3, 2}, {1, 0}}));
  EXPECT_TRUE(sharding.Fits(2, 4));
  EXPECT_FALSE(sharding.Fits(3, 4));
  EXPECT_FALSE(sharding.Fits(2, 8));
}

}  // namespace

}  // namespace hlofuzz
