#include "properties/remapping/export.h"

#include "absl/strings/numbers.h"
#include "generators/remapping/steps.h"
#include "properties/loading/export.h"

namespace hlofuzz {

absl::Status WriteImportTest(TestBody& test) {
  HLOFUZZ_RETURN_IF_ERROR(ParseNumberedProto(test));
  test.Include("xla/hlo/builder/xla_builder.h");
  for (const std::string& setting :
       test.test_case().AllSettings(verb::kImport)) {
    int times = 0;
    if (!absl::SimpleAtoi(setting, &times))
      return Invalid("import takes a number");
    test.Say(R"({
  const auto original = Load(proto).value();
  const XlaComputation callee(proto);
  const ProgramShape signature = callee.GetProgramShape().value();
  XlaBuilder builder("caller");
  std::vector<XlaOp> arguments;
  for (const Shape& shape : signature.parameters()) {
    arguments.push_back(Parameter(&builder, arguments.size(), shape, "argument"));
  }
  for (int i = 0; i < $0; ++i) Call(&builder, callee, arguments);
  proto = builder.Build().value().proto();
  const auto caller = Load(proto);
  ASSERT_EQ(caller.status(), absl::OkStatus());
  for (auto* call : (*caller)->entry_computation()->instructions()) {
    for (const HloComputation* imported : call->called_computations()) {
      EXPECT_TRUE(imported->EqualIgnoringChannelIdValues(*original->entry_computation(), false));
    }
  }
})",
             times);
  }
  return absl::OkStatus();
}

}  // namespace hlofuzz
