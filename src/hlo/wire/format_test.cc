#include "hlo/wire/format.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>

#include "base/files.h"
#include "hlo/element_type.h"
#include "hlo/graph.h"
#include "hlo/input.h"
#include "hlo/testing.h"
#include "hlo/wire/wire.pb.h"

namespace hlofuzz {
namespace {

using ::testing::HasSubstr;

constexpr char kDump[] =
    "tests/data/jax/module_0006.jit_step.cpu_after_optimizations";

Module Operations() {
  return Parse(ReadFile("tests/data/operations.hlo").value());
}

Module ThroughProto(const Module& module) {
  return ReadProto(WriteProto(module).value(), ProtoEncoding::kBinary).value();
}

TEST(ProtoFormat, KeepsEveryFieldOfMetadata) {
  const Module module = Parse(
      R"(e { a = f32[] constant(0), metadata={op_type="t" op_name="\"n\n" source_file="f" source_line=-1 )"
      R"(deduplicated_name="d" stack_frame_id=2 scheduling_name="s" source_end_line=3 source_column=4 source_end_column=5} })");
  EXPECT_EQ(WriteInstruction(
                ReadModuleProto(WriteProto(module).value(), "f").value(), 0),
            WriteInstruction(module, 0));
}

TEST(ProtoFormat, EveryMessageAndEncodingGivesTheSameModule) {
  const Module module = ThroughProto(Operations());
  using enum ProtoMessage;
  for (ProtoMessage message : {kHloModuleProto, kHloProto, kHloSnapshot}) {
    for (ProtoEncoding encoding :
         {ProtoEncoding::kBinary, ProtoEncoding::kText}) {
      const auto read =
          ReadModules(WriteProto(module, message, encoding).value(), "f");
      ASSERT_TRUE(read.ok()) << read.status();
      EXPECT_EQ(WriteText(read->at(0)), WriteText(module));
    }
  }
}

TEST(ProtoFormat, KeepsValues) {
  const Module module = ThroughProto(Operations());
  const auto literal = [&](const char* name) {
    return module[Id(module, name)].literal;
  };
  EXPECT_EQ(literal("columns"), "{{1, 2, 3}, {4, 5, 6}}");
  EXPECT_EQ(literal("floats"), "{-0.0, 1e+20, inf, nan, 0.1}");
  EXPECT_EQ(literal("brains"), "{3.140625, -inf}");
  EXPECT_EQ(literal("nibbles"), "{-8, 7}");
  EXPECT_EQ(literal("empty"), "{{}, {}}");
  EXPECT_EQ(literal("pair"), "(7, ({0.5, 2}))");
}

TEST(ProtoFormat, SmallFloatsKeepTheirBits) {
  for (const char* name : {"f16", "bf16", "f8e5m2", "f8e4m3fn", "f8e4m3fnuz",
                           "f4e2m1fn", "f8e8m0fnu"}) {
    const ElementType& type = *FindElementType(name);
    for (uint32_t bits = 0; bits < 1u << type.bits; ++bits) {
      const double value = type.small_float.Decode(bits);
      if (std::isnan(value)) continue;
      ASSERT_EQ(type.small_float.Encode(value), bits) << name;
    }
  }
  EXPECT_EQ(FindElementType("f16")->small_float.Decode(0x3c00), 1);
  EXPECT_EQ(FindElementType("f8e4m3fn")->small_float.Decode(0x7e), 448);
}

TEST(ProtoFormat, CarriesWhatItDoesNotKnow) {
  Module module =
      Parse("e { ROOT s = f32[] novel(), mode=fast, sharding={novel} }");
  // Field 200, holding 1.
  module[0].unknown_fields = "\xC0\x0C\x01";
  const Module read = ThroughProto(module);
  EXPECT_EQ(WriteInstruction(read, 0), WriteInstruction(module, 0));
  EXPECT_EQ(read[0].unknown_fields, module[0].unknown_fields);
}

// Its ids are computation_id << 32 | local_id.
TEST(ProtoFormat, ANewerProtoAgreesWithItsText) {
  const Module text = Parse(ReadFile(absl::StrCat(kDump, ".txt")).value());
  const Module proto =
      ReadProto(ReadFile(absl::StrCat(kDump, ".hlo.pb")).value(),
                ProtoEncoding::kBinary)
          .value();
  ASSERT_EQ(proto.InstructionCount(), text.InstructionCount());
  EXPECT_TRUE(proto.is_scheduled);
  const auto schedule = [](Module module) {
    for (Instruction& instruction : module.instructions) {
      std::ranges::sort(instruction.attributes, {}, &Attribute::key);
    }
    std::map<std::string, std::vector<std::string>> lines;
    for (const Computation& computation : module.computations) {
      for (InstructionId id : computation.instructions) {
        lines[computation.name].push_back(WriteInstruction(module, id));
      }
    }
    return lines;
  };
  EXPECT_EQ(schedule(proto), schedule(text));
  for (size_t i = 0; i < text.debug_tables.size(); ++i) {
    EXPECT_EQ(proto.debug_tables.at(i).rows, text.debug_tables[i].rows);
  }
}

TEST(ProtoFormat, RefusesABrokenGraph) {
  const auto error =
      [](const std::function<void(wire::Module&, wire::Computation&)>& damage) {
        wire::Module proto;
        proto.ParseFromString(
            WriteProto(
                Parse(
                    "HloModule m, is_scheduled=true e { p = f32[] parameter(0) "
                    "a = f32[] abs(p) }"))
                .value());
        damage(proto, *proto.mutable_computations(0));
        return ErrorOf(
            ReadProto(proto.SerializeAsString(), ProtoEncoding::kBinary));
      };
  const auto sequence = [](wire::Module& m) {
    return (*m.mutable_schedule()->mutable_sequences())[0]
        .mutable_instruction_ids();
  };
  EXPECT_EQ(error([](auto&, auto&) {}), "no error");
  EXPECT_THAT(error([](auto& m, auto&) { m.set_entry_computation_id(9); }),
              HasSubstr("no entry"));
  EXPECT_THAT(error([](auto&, auto& c) { c.set_root_id(9); }),
              HasSubstr("no root"));
  EXPECT_THAT(
      error([](auto&, auto& c) { c.mutable_instructions(1)->set_id(0); }),
      HasSubstr("two instructions"));
  EXPECT_THAT(
      error([](auto&, auto& c) {
        c.mutable_instructions(1)->add_operand_ids(9);
      }),
      HasSubstr("computation e: instruction a: no operand has the id 9"));
  EXPECT_THAT(error([](auto& m, auto& c) {
                m.clear_schedule();
                c.mutable_instructions(0)->add_control_predecessor_ids(1);
              }),
              HasSubstr("has a cycle"));
  EXPECT_THAT(error([](auto&, auto& c) {
                c.mutable_instructions(1)->add_called_computation_ids(0);
              }),
              HasSubstr("call in a cycle"));
  EXPECT_THAT(error([&](auto& m, auto&) { sequence(m)->SwapElements(0, 1); }),
              HasSubstr("comes before"));
  EXPECT_THAT(error([&](auto& m, auto&) { sequence(m)->RemoveLast(); }),
              HasSubstr("missing"));
}

TEST(ProtoFormat, ATruncatedProtoIsNotSkipped) {
  const std::string bytes = WriteProto(Operations()).value();
  EXPECT_THAT(ErrorOf(ReadModules(bytes.substr(0, bytes.size() / 2), "f")),
              HasSubstr("truncated"));
}

TEST(Readers, GiveAWellFormedModuleOrAnErrorOnDamagedBytes) {
  std::mt19937 random(1);
  int read = 0;
  for (const std::string& original :
       {WriteProto(Operations()).value(), WriteText(Operations())}) {
    for (int i = 0; i < 1500; ++i) {
      std::string bytes = original;
      bytes[random() % bytes.size()] ^= 1 << random() % 8;
      const auto modules = ReadModules(bytes, "f");
      if (!modules.ok()) continue;
      ++read;
      ASSERT_TRUE(CheckWellFormed(modules->at(0)).ok());
      WriteProto(modules->at(0)).IgnoreError();
    }
  }
  EXPECT_GT(read, 300);
}

}  // namespace
}  // namespace hlofuzz
