// Protos of a newer XLA than the packaged one, by XLA's names and numbers.

#include <algorithm>

#include "absl/strings/substitute.h"
#include "google/protobuf/unknown_field_set.h"
#include "hlo/mesh/devices.h"
#include "hlo/mesh/sharding.h"
#include "hlo/testing.h"
#include "hlo/wire/format.h"
#include "hlo/wire/reflection.h"
#include "hlo/wire/wire.pb.h"

namespace hlofuzz {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;

std::string ProtoText(absl::string_view instruction,
                      absl::string_view module = "") {
  return absl::Substitute(
      R"($1 computations { name: "e" instructions { name: "a" opcode: "op" shape { element_type: F32 } $0 } })",
      instruction, module);
}

absl::StatusOr<Module> FromProtoText(absl::string_view instruction,
                                     absl::string_view module = "") {
  return ReadProto(ProtoText(instruction, module), ProtoEncoding::kText, "f");
}

bool SaysItIsIncomplete(const Module& module) {
  return std::ranges::any_of(module.instructions, [](const Instruction& i) {
    return !i.unknown_fields.empty();
  });
}

std::string LineOf(absl::string_view instruction,
                   absl::string_view rest_of_module = "") {
  const Module module = FromProtoText(instruction, rest_of_module).value();
  EXPECT_FALSE(SaysItIsIncomplete(module)) << instruction;
  return WriteInstruction(module, 0);
}

constexpr char kMesh[] =
    R"(mesh { axes { name: "x" size: 2 } axes { name: "y" size: 4 } })";

TEST(NewerProto, KeepsShapesConstantsAndAttributes) {
  for (const char* line :
       {"a = (b(f32[2]{0}), bf16[]) op()",
        "a = f6e3m2fn[2]{0} constant({28, -0.0625})",
        "a = f6e2m3fn[2]{0} constant({7.5, -0.125})",
        "a = f32[] scan(), num_carries=0, is_reverse=true, "
        "is_associative=false",
        "a = f32[] op(), has_dynamic_root=true",
        "a = f32[] op(), convolution_kind=dgrad, "
        "sparsity_config={rhs={sparsity=2x4 dimension=1 stride=3}}"}) {
    // The text format carries nothing that has no field.
    const std::string proto =
        WriteProto(Parse("e { ", line, " }"), ProtoMessage::kHloModuleProto,
                   ProtoEncoding::kText)
            .value();
    EXPECT_EQ(
        WriteInstruction(ReadProto(proto, ProtoEncoding::kText).value(), 0),
        line);
  }
}

TEST(NewerProto, ReadsANamedSharding) {
  const auto line = [](absl::string_view rest, const char* mesh = kMesh) {
    return LineOf(
        absl::StrCat("sharding { named_sharding { ", mesh, rest, "} }"));
  };
  const std::string tiled = line(R"(
      dim_shardings { axes { mesh_axis_index: 1 sub_axis_info { pre_size: 2 size: 2 } } is_closed: true }
      dim_shardings { axes {} is_closed: true })");
  EXPECT_THAT(tiled, EndsWith("={mesh['x'=2,'y'=4], [{'y':(2)2}, {'x'}]}"));
  EXPECT_EQ(ShardingOf(Parse("e { ", tiled, " }")[0]).value().tiles,
            (Dimensions{2, 2}));
  EXPECT_THAT(line("dim_shardings { axes {} }"), EndsWith("[{'x',?}]}"));
  EXPECT_THAT(line(""), EndsWith("4], replicated}"));
  EXPECT_THAT(line("manual_axes {} manual_axes { mesh_axis_index: 1 }"),
              EndsWith("4], manual}"));
  EXPECT_THAT(line("dim_shardings {} manual_axes {} reduction_op: MAX "
                   "unreduced_axes { mesh_axis_index: 1 }"),
              EndsWith("4], [{?}], unreduced=max{'y'}, manual={'x'}}"));
  EXPECT_THAT(line("", "mesh { device_ids: 5 }"),
              EndsWith("={maximal_mesh[device_id=5]}"));
}

TEST(NewerProto, ReadsMeshGroupsInTheTextFormat) {
  EXPECT_THAT(LineOf(R"(mesh_axes_replica_group_list {
      mesh { axes { name: "x" size: 2 } axes { name: "y" size: 2 }
             iota_transform { reshape_dims: [2, 2] transpose_perm: [1, 0] } }
      axes { mesh_axis_index: 1 } })"),
              EndsWith("device_ids=([2,2]T(1,0)) {'y'}"));
}

TEST(NewerProto, ReadsOtherSpellingsOfAttributes) {
  EXPECT_THAT(LineOf("all_reduce_id: 3"), EndsWith("channel_id=3"));
  EXPECT_THAT(LineOf("is_cross_program_prefetch: true"),
              EndsWith("cross_program_prefetch_index=0"));
  EXPECT_THAT(LineOf(R"(backend_config_payload { value: "v" })"),
              EndsWith(R"(backend_config="v")"));
  EXPECT_THAT(LineOf("backend_config_payload { id: 0 }", R"(payloads: "w")"),
              EndsWith(R"(backend_config="w")"));
  EXPECT_THAT(ErrorOf(FromProtoText("backend_config_payload { id: 0 }")),
              HasSubstr("instruction a: no backend config has the id 0"));
}

TEST(NewerProto, CountsDevicesByTheirAssignment) {
  const Module module =
      FromProtoText(
          "", "device_assignment { replica_count: 2 computation_count: 3 }")
          .value();
  EXPECT_EQ(DevicesOf(module).replicas, 2);
  EXPECT_EQ(DevicesOf(module).partitions, 3);
  wire::Module written;
  ASSERT_TRUE(ParseBinary(WriteProto(module).value(), written));
  EXPECT_EQ(written.device_assignment().computation_count(), 3);
}

TEST(NewerProto, SaysSoOfAnUnknownFieldInAnyMessage) {
  wire::Module whole;
  ASSERT_TRUE(
      ParseTextFormat(ProtoText(absl::StrCat("outfeed_shape { layout { tiles "
                                             "{} } } window { dimensions {} } "
                                             "sharding { named_sharding {",
                                             kMesh, "} }"),
                                "input_output_alias { entries {} }"),
                      /*skip_unknown_fields=*/true, whole)
          .ok());
  const auto read = [](const wire::Module& proto) {
    return ReadModuleProto(proto.SerializeAsString()).value();
  };
  EXPECT_FALSE(SaysItIsIncomplete(read(whole)));
  for (size_t i = 0; i < MessagesIn(whole).size(); ++i) {
    wire::Module proto = whole;
    Message& inner = *MessagesIn(proto)[i];
    inner.GetReflection()->MutableUnknownFields(&inner)->AddVarint(200, 1);
    EXPECT_TRUE(SaysItIsIncomplete(read(proto))) << inner.GetTypeName();
  }
}

TEST(NewerProto, SaysSoOfWhatElseHasNoText) {
  for (const char* instruction :
       {"novelty: 1", "sharding { novelty {} }", "sharding { type: 9 }",
        "precision_config { operand_precision: [0, 9] }",
        R"(frontend_attributes { map { key: "a/b" } })"}) {
    EXPECT_TRUE(SaysItIsIncomplete(FromProtoText(instruction).value()))
        << instruction;
  }
  EXPECT_TRUE(SaysItIsIncomplete(FromProtoText("", "novelty: 1").value()));
  EXPECT_EQ(LineOf("statistics_viz {} metadata { novelty: 1 }", "pjrt_id: 1"),
            "a = f32[] op()");
}

}  // namespace
}  // namespace hlofuzz
