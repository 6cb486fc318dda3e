// XLA itself judges our readers and writers, and what is adapted for it.

#include <algorithm>

#include "absl/strings/match.h"
#include "base/files.h"
#include "google/protobuf/text_format.h"
#include "hlo/input.h"
#include "hlo/testing.h"
#include "hlo/wire/format.h"
#include "subject/xla/verifier.h"
#include "xla/hlo/ir/hlo_module.h"
#include "xla/hlo/parser/hlo_parser.h"

namespace hlofuzz {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::unique_ptr<xla::HloModule> XlaParses(absl::string_view text) {
  return xla::ParseAndReturnUnverifiedModule(text).value();
}

std::unique_ptr<xla::HloModule> XlaLoads(const xla::HloModuleProto& proto) {
  const auto config =
      xla::HloModule::CreateModuleConfigFromProto(proto, {}).value();
  return xla::HloModule::CreateFromProto(proto, config,
                                         /*prohibit_empty_literal=*/false)
      .value();
}

std::unique_ptr<xla::HloModule> XlaLoadsOurProto(const Module& module) {
  xla::HloModuleProto proto;
  EXPECT_TRUE(proto.ParseFromString(WriteProto(module).value()));
  return XlaLoads(proto);
}

// Each instruction as XLA prints it, whatever their order.
std::vector<std::string> Lines(const xla::HloModule& module) {
  const auto options = xla::HloPrintOptions().set_print_large_constants(true);
  std::vector<std::string> lines = {
      module.input_output_alias_config().ToShortString(),
      module.buffer_donor_config().ToShortString()};
  for (const xla::HloComputation* computation : module.computations()) {
    // The names in a wrapped computation are made up by each parser.
    if (computation->IsAsyncComputation()) continue;
    for (const xla::HloInstruction* instruction : computation->instructions()) {
      lines.push_back(instruction->ToString(options));
    }
  }
  std::ranges::sort(lines);
  return lines;
}

void ExpectSame(const xla::HloModule& actual, const xla::HloModule& expected) {
  ASSERT_EQ(actual.instruction_count(), expected.instruction_count());
  const auto actual_lines = Lines(actual);
  const auto expected_lines = Lines(expected);
  for (size_t i = 0; i < expected_lines.size(); ++i) {
    ASSERT_EQ(actual_lines.at(i), expected_lines[i]);
  }
}

TEST(XlaAgrees, OnEveryAttributeInEveryDirection) {
  const std::string text = ReadFile("tests/data/operations.hlo").value();
  const auto expected = XlaParses(text);
  const Module ours = Parse(text);
  ExpectSame(*XlaParses(WriteText(ours)), *expected);
  ExpectSame(*XlaLoadsOurProto(ours), *expected);

  xla::HloModuleProto proto;
  ASSERT_TRUE(google::protobuf::TextFormat::ParseFromString(
      WriteProto(ours, ProtoMessage::kHloModuleProto, ProtoEncoding::kText)
          .value(),
      &proto));
  ExpectSame(*XlaLoads(proto), *expected);

  std::string text_proto;
  google::protobuf::TextFormat::PrintToString(expected->ToProto(), &text_proto);
  for (const std::string& bytes :
       {expected->ToProto().SerializeAsString(), text_proto}) {
    // XLA's own proto has already lost result_accuracy.
    ExpectSame(*XlaParses(WriteText(ReadModules(bytes, "f").value().at(0))),
               *XlaLoads(expected->ToProto()));
  }
}

// Where XLA reads the file as it is, that is the count to match.
int64_t XlaCount(const std::string& content) {
  int64_t count = 0;
  for (absl::string_view part : absl::StrSplit(content, "// -----")) {
    const auto module = xla::ParseAndReturnUnverifiedModule(part);
    if (!module.ok()) return -1;
    count += (*module)->instruction_count();
  }
  return count;
}

TEST(XlaAgrees, OnThePayloadsOfNans) {
  const std::string text = R"(e {
  a = bf16[3] constant({-nan(0x7f), nan, nan(0x1)})
  b = f32[2] constant({nan(0x1), -nan})
  c = f64[] constant(nan(0x123))
})";
  const auto expected = XlaParses(text);
  ExpectSame(*XlaLoadsOurProto(Parse(text)), *expected);
  const Module loaded =
      ReadProto(expected->ToProto().SerializeAsString(), ProtoEncoding::kBinary)
          .value();
  ExpectSame(*XlaParses(WriteText(loaded)), *expected);
}

TEST(XlaAgrees, OnEverySharedInput) {
  if (!IsFolder(kSharedInputs)) GTEST_SKIP() << kSharedInputs << " is absent";
  int read = 0;
  int read_by_xla = 0;
  const std::vector<std::string> paths = ListFiles(kSharedInputs).value();
  for (const std::string& path : paths) {
    SCOPED_TRACE(path);
    const std::string content = ReadFile(path).value();
    auto modules = ReadModules(content, path);
    if (absl::IsNotFound(modules.status()) ||
        absl::EndsWith(path, "invalid_concat.hlo")) {
      continue;
    }
    int64_t count = 0;
    for (Module& module : modules.value()) {
      const int64_t before = module.InstructionCount();
      count += before;
      ASSERT_EQ(ErrorOf(AdaptToXla(module, path)), "no error");
      const std::string text = WriteText(module);
      const auto parsed = XlaParses(text);
      EXPECT_EQ(parsed->instruction_count(), before);
      // The parser fills elided constants with arbitrary values.
      if (!absl::StrContains(text, "{...}")) {
        ExpectSame(*XlaLoadsOurProto(module), *parsed);
      }
    }
    ++read;
    if (const int64_t expected = XlaCount(content); expected >= 0) {
      EXPECT_EQ(count, expected);
      ++read_by_xla;
    }
  }
  EXPECT_GE(read, 87);
  EXPECT_GE(read_by_xla, 40);
}

TEST(Adapt, AdaptsWhatIsNewerAndSaysSo) {
  Module module = Parse(R"(HloModule m, novelty=1
    sum { x = f32[] parameter(0) y = f32[] parameter(1) s = f32[] add(x, y) }
    e { p = f32[2] parameter(0), metadata={op_name="p" stack_frame_id=1}, sharding={unreduced}
        q = f6e2m3fn[2] parameter(1)
        a = f32[2] asinh(p)
        b = f32[2] negate(a), mode=fast
        c = f32[2] all-reduce-start(b), replica_groups=novel[2], to_apply=sum
        d = f32[2] all-reduce-done(c)
        r = add(d, d) })");
  EXPECT_THAT(AdaptToXla(module, "f").value(),
              ElementsAre("dropped attribute mode, replica_groups, sharding",
                          "dropped metadata key stack_frame_id",
                          "dropped module attribute novelty",
                          "put a custom-call in place of all-reduce-done, "
                          "all-reduce-start, asinh",
                          "put f8e5m2 in place of f6e2m3fn"));
  EXPECT_EQ(module.InstructionCount(), 10);
  EXPECT_EQ(WriteInstruction(module, Id(module, "r")),
            "r = f32[2]{0} add(d, d)");
  EXPECT_TRUE(VerifyWithXla(module, true).ok());
}

TEST(Adapt, KeepsWhatHasNoWayThroughAProto) {
  Module module =
      Parse(R"(e { p = f32[2,4] parameter(0), metadata={op_name="\351"}
    q = f32[8,2] parameter(1)
    m = u16[2,1] parameter(2)
    b = (b(f32[2]), b(s32[])) custom-call(), custom_call_target="CreateBuffer"
    d = f32[2,2] dot(p, q, m), lhs_contracting_dims={1}, rhs_contracting_dims={0}, sparsity=L.1@2:4 })");
  EXPECT_THAT(AdaptToXla(module, "f").value(),
              ElementsAre("dropped attribute metadata",
                          "put a custom-call in place of dot",
                          "put an array in place of buffer shapes"));
  EXPECT_EQ(module[Id(module, "b")].shape, "(f32[2], s32[])");
}

TEST(Adapt, ReplacesAnOperationThatBindsLate) {
  Module module = Parse(R"(e { a = s32[4] parameter(0)
    s = ((), (), s32[]) custom-call-start(), custom_call_target="t", async_execution_thread="side"
    u = ((s32[4]), (), s32[]) custom-call-update(s, a)
    v = ((s32[4], s32[4]), u8[2], s32[]) custom-call-update(u, a)
    d = u8[2] custom-call-done(v)
    t = ((u8[2]), u8[2], s32[]) not-start(d)
    n = u8[2] not-done(t) })");
  EXPECT_THAT(
      AdaptToXla(module, "f").value(),
      ElementsAre("changed the execution thread of a replaced async-start",
                  "put a custom-call in place of async-done, "
                  "async-start, async-update"));
  EXPECT_EQ(module[Id(module, "v")].operands.size(), 2);
  EXPECT_EQ(module[Id(module, "t")].opcode, "async-start");
}

TEST(Adapt, RefusesWhatIsInvalidWithItsLine) {
  const auto error = [](absl::string_view line) {
    Module module =
        Parse("e {\np = f32[2] parameter(0)\n", line, "\nr = f32[2] abs(p) }");
    return ErrorOf(AdaptToXla(module, "f.hlo"));
  };
  for (const char* line :
       {"a = f32[3] add(p, p)", "a = f32[2] add(p)", "a = f32[2] transpose(p)",
        "a = f32[2] constant({1, 2, 3})",
        "a = f32[] dot(p, p), lhs_contracting_dims={5}",
        "a = f32[2] add(p, p, p), metadata={op_name=\"a\"}"}) {
    EXPECT_THAT(error(line), StartsWith("f.hlo:3: instruction a: XLA's "))
        << line;
  }
  EXPECT_THAT(error("a = f32[2] add(p)"), HasSubstr("expects 2 operands"));
}

}  // namespace
}  // namespace hlofuzz
