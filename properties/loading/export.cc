#include "properties/loading/export.h"

#include "absl/strings/numbers.h"
#include "generators/loading/steps.h"
#include "generators/loading/text_damage.h"
#include "generators/remapping/steps.h"
#include "hlo/wire/format.h"
#include "properties/loading/checks.h"

namespace hlofuzz {
namespace {

constexpr TestHelper kLoadHelper = {R"(
absl::StatusOr<std::unique_ptr<HloModule>> Load(const HloModuleProto& proto) {
  const auto config = HloModule::CreateModuleConfigFromProto(proto, DebugOptions());
  if (!config.ok()) return config.status();
  return HloModule::CreateFromProto(proto, *config);
}
)"};

constexpr TestHelper kPrintHelper = {R"(
std::string Print(const HloModule& module) {
  return module.ToString(HloPrintOptions()
                             .set_print_large_constants(true)
                             .set_syntax_sugar_async_ops(false));
}
)"};

constexpr TestHelper kOutlineHelper = {R"(
// What no numbering, and so no order of printing, may change.
std::multiset<std::string> Outline(const HloModule& module) {
  std::multiset<std::string> lines;
  for (const HloComputation* computation : module.computations()) {
    for (const HloInstruction* instruction : computation->instructions()) {
      std::ostringstream line;
      line << instruction->shape() << instruction->opcode() << instruction->IsRoot();
      for (auto* operand : instruction->operands()) line << " " << operand->opcode();
      line << " after " << instruction->control_predecessors().size();
      for (auto* callee : instruction->called_computations()) {
        line << " calls " << callee->instruction_count();
      }
      lines.insert(line.str());
    }
  }
  return lines;
}
)"};

void UseLoad(TestBody& test) {
  test.Include("xla/hlo/ir/hlo_module.h");
  test.Use(kLoadHelper);
}

// Declares `proto`.
void ParseProto(TestBody& test, const std::string& bytes) {
  UseLoad(test);
  test.Say("HloModuleProto proto;");
  const PrintedDocument printed = PrintDocument({bytes, ModuleProtoSchema()});
  if (printed.encoding != "proto-text")
    return test.Say("ASSERT_TRUE(proto.ParseFromString($0));",
                    TextLiteral(bytes));
  test.Include("tsl/platform/protobuf.h");
  test.Say("const std::string proto_text = $0;",
           TextLiteral("\n" + printed.lines));
  test.Say(
      "ASSERT_TRUE(tsl::protobuf::TextFormat::ParseFromString(proto_text, "
      "&proto));");
}

// Any answer will do, unless the fault was to accept it.
void CheckReading(TestBody& test, absl::string_view call) {
  const bool must_refuse =
      test.Broke(kAcceptsBroken.id) || test.Broke("accepts-damaged-schedule");
  test.Say(must_refuse ? "EXPECT_FALSE($0.ok());" : "$0.IgnoreError();", call);
}

void ExpectSameAgain(TestBody& test, absl::string_view call) {
  test.Use(kPrintHelper);
  test.Say(R"(const auto again = $0;
ASSERT_EQ(again.status(), absl::OkStatus());
EXPECT_EQ(Print(**again), Print(*module));)",
           call);
}

}  // namespace

absl::Status ParseNumberedProto(TestBody& test) {
  Case numbered = test.test_case();
  std::vector<Step> origin = {{verb::kRenumber, {"by-root"}}};
  if (numbered.Has(verb::kUseBuilder))
    origin = {{verb::kRenumber, {"counted"}}, {verb::kNumberNames}};
  numbered.steps.insert(numbered.steps.begin(), origin.begin(), origin.end());
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string saved,
                           WriteProto(WithoutElidedConstants(numbered.module)));
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string proto,
                           ApplyNumbering(numbered, saved));
  ParseProto(test, proto);
  return absl::OkStatus();
}

absl::Status WriteTextRoundTripTest(TestBody& test) {
  test.ParseModule();
  ExpectSameAgain(test, "ParseAndReturnUnverifiedModule(Print(*module))");
  return absl::OkStatus();
}

absl::Status WriteTextReadingTest(TestBody& test) {
  const Case& test_case = test.test_case();
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string text,
                           test_case.document ? test_case.document->bytes
                                              : WriteDamagedText(test_case));
  test.Include("xla/hlo/parser/hlo_parser.h");
  test.Say("const std::string text = $0;", TextLiteral(text));
  test.Say(
      "const auto options = "
      "HloParserOptions().set_fill_shortform_constants_with_random_values("
      "false);");
  CheckReading(test, "ParseAndReturnUnverifiedModule(text, {}, options)");
  return absl::OkStatus();
}

absl::Status WriteProtoLoadTest(TestBody& test) {
  ParseProto(test, test.test_case().document->bytes);
  CheckReading(test, "Load(proto)");
  return absl::OkStatus();
}

absl::Status WriteProtoRoundTripTest(TestBody& test) {
  test.ParseModule();
  UseLoad(test);
  ExpectSameAgain(test, "Load(module->ToProto())");
  if (test.test_case().steps.empty()) return absl::OkStatus();
  HLOFUZZ_RETURN_IF_ERROR(ParseNumberedProto(test));
  test.Use(kOutlineHelper);
  test.Say(R"(const auto renumbered = Load(proto);
ASSERT_EQ(renumbered.status(), absl::OkStatus());
EXPECT_EQ(Outline(**renumbered), Outline(*module));)");
  return absl::OkStatus();
}

}  // namespace hlofuzz
